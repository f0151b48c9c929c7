parts: [{id: double, groups: [{id: cases, cases: [{args: [3]}, {args: [5]}]}]}]
solution: |
  import random
  def double(n):
      return sum(random.sample([n, n], 2))
students:
  right:
    expect: full
    code: |
      def double(n):
          return 2 * n
  draws-and-is-wrong:
    expect: zero
    code: |
      import random
      def double(n):
          return sum(random.sample([n, 1], 2))
