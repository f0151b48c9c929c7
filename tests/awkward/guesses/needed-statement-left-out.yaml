parts:
  - {id: cube, groups: [{id: cases, inputs: [{int: [0, 9]}], count: 3}]}
  - {id: sum_below, groups: [{id: cases, inputs: [{int: [0, 9]}], count: 3}]}
solution: |
  def cube(n):
      return n ** 3

  def sum_below(n):
      return sum(map(cube, range(n)))
students:
  table-built-in-two-steps:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      known = [cube(k) for k in range(10)]
      TABLE = tuple(known)

      def sum_below(n):
          return sum(TABLE[:n])
