parts: [{id: count, rules: {recursive: true}, groups: [{id: cases, inputs: [{list: {int: [0, 2]}}, {int: [0, 2]}], count: 3}]}]
solution: |
  def count(items, x):
      return (items[0] == x) + count(items[1:], x) if items else 0
students:
  not-recursive:
    expect: loses
    code: |
      class Bag:
          def __init__(self, items):
              self.items = items
          def count(self, x):
              return self.items.count(x)

      def count(items, x):
          return Bag(items).count(x)
  static-helper:
    expect: full
    code: |
      class Tools:
          @staticmethod
          def walk(items, x):
              return (items[0] == x) + Tools.walk(items[1:], x) if items else 0

      def count(items, x):
          return Tools.walk(items, x)
