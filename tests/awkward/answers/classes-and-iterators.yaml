parts:
  - id: booking
    groups: [{id: shown, visible: true, cases: [{args: [5]}, {args: [-3]}]}]
  - id: numbers
    raises: [ValueError]
    groups: [{id: shown, visible: true, cases: [{args: [["1", "2", x]]}]}]
  - id: rows
    class: Row
    groups:
      - id: shown
        visible: true
        cases: [{args: [[1]], calls: [["+", $obj], __iter__]}, {args: [[2]], calls: [[c = obj +, $obj], c.items]}]
  - id: sign
    groups: [{id: shown, visible: true, cases: [{args: [-1]}]}]
solution: |
  import enum
  class Deposit:
      def __init__(self, amount):
          self.amount = amount
  class Withdrawal(Deposit):
      pass
  def booking(amount):
      return Deposit(amount) if amount > 0 else Withdrawal(-amount)
  def numbers(words):
      return map(int, words)
  class Row:
      def __init__(self, items):
          self.items = items
      def __add__(self, other):
          return Row(self.items + other.items)
      def __iter__(self):
          yield from self.items
  Sign = enum.Enum("Sign", "PLUS MINUS")
  def sign(n):
      return Sign.PLUS if n > 0 else Sign.MINUS
students:
  right:
    expect: full
    code: |
      import dataclasses, enum
      Deposit, Withdrawal = (dataclasses.make_dataclass(n, ["amount"]) for n in ("Deposit", "Withdrawal"))
      def booking(amount):
          return (Deposit if amount > 0 else Withdrawal)(abs(amount))
      def numbers(words):
          for word in words:
              yield int(word)
      class Row:
          def __init__(self, items):
              self.items = items
          def __add__(self, other):
              return Row(self.items + other.items)
          def __iter__(self):
              self.rest = list(self.items)
              return self
          def __next__(self):
              if not self.rest:
                  raise StopIteration
              return self.rest.pop(0)
      def sign(n):
          return enum.Enum("Sign", "MINUS PLUS").MINUS
  one-class-for-both:
    expect: loses
    points: 0.5
    says: is Deposit(amount=3), but should be Withdrawal(amount=3)
    code: |
      class Deposit:
          def __init__(self, amount):
              self.amount = amount
      def booking(amount):
          return Deposit(abs(amount))
  other-values-before-the-error:
    expect: zero
    says: before that it does not yield the expected values
    code: |
      def numbers(words):
          return (-int(word) for word in words)
  forgets-to-return:
    expect: zero
    says: returned nothing
    code: |
      class Row:
          def __init__(self, items):
              self.items = items
          def __add__(self, other):
              Row(self.items + other.items)
