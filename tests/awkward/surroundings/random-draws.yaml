course: {packages: [numpy]}
parts: [{id: roll, groups: [{id: cases, cases: [{args: [8]}, {args: [9]}]}]}]
solution: |
  import random
  def roll(n):
      return [random.randint(1, 6) for _ in range(n)]
students:
  seeds-from-the-clock:
    expect: full
    code: |
      from random import *
      seed()
      def roll(n):
          return [randrange(1, 7) for _ in range(n)]
  draws-while-loading:
    expect: full
    code: |
      import random
      print(random.random())
      def roll(n):
          return [random.randint(1, 6) for _ in range(n)]
  another-way:
    expect: review
    says: random numbers
    code: |
      import random
      def roll(n):
          return random.choices(range(1, 7), k=n)
  own-generator:
    expect: review
    says: random numbers
    code: |
      import random
      def roll(n):
          return [random.Random().randint(1, 6) for _ in range(n)]
  secrets:
    expect: review
    says: random numbers
    code: |
      import secrets
      def roll(n):
          return [secrets.randbelow(6) + 1 for _ in range(n)]
  numpy:
    expect: review
    says: random numbers
    code: |
      import numpy
      def roll(n):
          return numpy.random.randint(1, 7, n).tolist()
  never-draws:
    expect: zero
    code: |
      import random
      def roll(n):
          return [6] * n
  returns-one-number:
    expect: zero
    code: |
      import random
      def roll(n):
          return random.randint(1, 6)
