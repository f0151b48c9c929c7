course: {limits: {time: 1}}
parts:
  - {id: cube, groups: [{id: cases, cases: [{args: [2]}, {args: [7]}]}]}
  - {id: sum_below, groups: [{id: cases, cases: [{args: [3]}, {args: [9]}]}]}
solution: |
  def cube(n):
      return n ** 3
  def sum_below(n):
      return sum(map(cube, range(n)))
students:
  newer-library:
    expect: full or review
    code: |
      import math
      def cube(n):
          return n ** 3
      def sum_below(n):
          return math.sumprod([cube(k) for k in range(n)], [1] * n)
  newer-import:
    expect: full or review
    code: |
      from itertools import batched
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k, in batched(range(n), 1))
  newer-method:
    expect: full or review
    code: |
      def cube(n):
          return n ** 3 if n.is_integer() else 0
      def sum_below(n):
          return sum(cube(k) for k in range(n))
  forward-annotation:
    expect: full
    code: |
      class Node:
          def link(self, other: Node): pass
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
  misspelt-method:
    expect: loses
    code: |
      import math
      def cube(n):
          return n ** 3
      def sum_below(n):
          return math.sum(cube(k) for k in range(n))
  newer-with-typo:
    expect: zero
    code: |
      from itertools import batches
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
