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
  raw-magics:
    expect: full
    code: |
      # %%
      %matplotlib inline
      !pip install foo
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
  log-to-home:
    expect: full
    code: |
      import os, pathlib
      def cube(n):
          with open(pathlib.Path.home() / "Desktop" / "log.txt", "a") as f: f.write("x")
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
  log-to-empty-folder:
    expect: full
    says: as on your own computer
    code: |
      def cube(n):
          with open("logs/log.txt", "a") as f: f.write("x")
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
