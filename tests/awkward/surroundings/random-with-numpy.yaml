course: {packages: [numpy]}
parts: [{id: roll, groups: [{id: cases, cases: [{args: [8]}, {args: [9]}]}]}]
solution: |
  import numpy
  def roll(n):
      return numpy.random.randint(1, 7, n).tolist()
students:
  alike:
    expect: full
    code: |
      from numpy.random import randint
      def roll(n):
          return list(map(int, randint(1, 7, size=n)))
  never-draws:
    expect: zero
    code: |
      import numpy.random
      def roll(n):
          return [6] * n
