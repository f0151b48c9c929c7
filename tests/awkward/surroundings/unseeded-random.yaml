parts: [{id: roll, groups: [{id: cases, inputs: [{int: [5, 9]}], count: 3}]}]
solution: |
  import random

  def roll(n):
      return [random.randint(1, 6) for _ in range(n)]
students:
  same-as-the-reference:
    expect: full
    code: |
      import random

      def roll(n):
          return [random.randint(1, 6) for _ in range(n)]
