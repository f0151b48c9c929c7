parts: [{id: ops, class: Meter, rules: {forbid: [max]}, groups: [{id: cases, visible: true, cases: [{args: [], calls: [[add, 3], [add, 1], highest]}]}]}]
solution: |
  class Meter:
      def __init__(self):
          self.top = 0
      def add(self, n):
          if n > self.top:
              self.top = n
      def highest(self):
          return self.top
students:
  own-attribute:
    expect: full
    code: |
      class Meter:
          def __init__(self):
              self.max = 0
          def add(self, n):
              if n > self.max:
                  self.max = n
          def highest(self):
              return self.max
