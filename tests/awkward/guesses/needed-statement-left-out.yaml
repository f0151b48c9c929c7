course: {limits: {time: 0.3}}
parts:
  - {id: cube, groups: [{id: cases, cases: [{args: [2]}, {args: [7]}]}]}
  - {id: sum_below, groups: [{id: cases, cases: [{args: [3]}, {args: [9]}]}]}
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
  table-wrong:
    expect: loses
    code: |
      def cube(n):
          return n ** 3

      known = [cube(k) for k in range(1, 10)]
      TABLE = tuple(known)

      def sum_below(n):
          return sum(TABLE[:n])
  through-an-alias:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      TABLE = []
      rows = TABLE
      for k in range(10):
          rows.append(cube(k))

      def sum_below(n):
          return sum(TABLE[:n])
  by-a-helper:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      TABLE = []
      def fill():
          rows = TABLE
          rows.extend(map(cube, range(10)))
      fill()

      def sum_below(n):
          return sum(TABLE[:n])
  by-a-global:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      def set_up():
          global TABLE
          TABLE = [cube(k) for k in range(10)]
      set_up()

      def sum_below(n):
          return sum(TABLE[:n])
  as-an-argument:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      TABLE = []
      def add(rows, value):
          rows.append(value)
          return len(rows)
      for k in range(10):
          print(add(TABLE, cube(k)))

      def sum_below(n):
          return sum(TABLE[:n])
  through-a-result:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      TABLE = []
      def table():
          return TABLE
      table().extend(cube(k) for k in range(10))

      def sum_below(n):
          return sum(TABLE[:n])
  class-attribute:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      class Known:
          rows = []
          def __init__(self, value):
              Known.rows.append(value)
      for k in range(10):
          Known(cube(k))

      def sum_below(n):
          return sum(Known.rows[:n])
  decorated:
    expect: full
    code: |
      TABLE = []
      def noted(function):
          def call(n):
              TABLE.append(function(n))
              return TABLE[-1]
          return call
      @noted
      def cube(n):
          return n ** 3

      for k in range(10):
          cube(k)

      def sum_below(n):
          return sum(TABLE[:n])
  memo-of-another-function:
    expect: full
    code: |
      MEMO = {}
      def cube(n):
          MEMO[n] = n ** 3
          return MEMO[n]
      for k in range(10):
          print(cube(k))
      def sum_below(n):
          return sum(MEMO[k] for k in range(n))
  default-argument:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      known = [cube(k) for k in range(10)]
      def sum_below(n, table=known):
          return sum(table[:n])
  in-a-helper-module:
    expect: full
    files:
      store.py: |
        TABLE = []
      work.py: |
        from store import TABLE
        def cube(n):
            return n ** 3

        TABLE.extend(cube(k) for k in range(10))

        def sum_below(n):
            return sum(TABLE[:n])
  through-a-file:
    expect: full or review
    code: |
      def cube(n):
          return n ** 3

      with open("cubes.txt", "w") as file:
          print(*map(cube, range(10)), file=file)
      def sum_below(n):
          return sum(map(int, open("cubes.txt").read().split()[:n]))
  size-is-asked-for:
    expect: review
    says: Line 4
    code: |
      def cube(n):
          return n ** 3

      size = int(input())
      TABLE = [cube(k) for k in range(size)]

      def sum_below(n):
          return sum(TABLE[:n])
  slow-trial:
    expect: full
    code: |
      import time
      def cube(n):
          return n ** 3


      def sum_below(n):
          return sum(map(cube, range(n)))
      while time.process_time() < 5:
          cube(2)
      input()
      exit()
  slow-trial-with-a-memo:
    expect: full
    code: |
      import time
      MEMO = {}
      def cube(n):
          return MEMO.setdefault(n, n ** 3)

      def sum_below(n):
          return sum(map(cube, range(n)))
      while time.process_time() < 5:
          cube(2)
  slow-main:
    expect: full
    code: |
      import time
      POWERS = [3]
      def cube(n):
          return n ** POWERS[0]

      def sum_below(n):
          return sum(map(cube, range(n)))
      def main():
          seen = []
          while time.process_time() < 5:
              seen.append(cube(len(POWERS)))
              seen.clear()
      main()
  trial-would-spoil:
    expect: full
    code: |
      def cube(n):
          return n ** 3

      total = 0
      def sum_below(n):
          global total
          for k in range(n):
              total += cube(k)
          return total
      print(sum_below(4))
  trials-and-wrong:
    expect: loses
    code: |
      def cube(n):
          return n ** 3


      def sum_below(n):
          return sum(map(cube, range(n + 1)))
      print(sum_below(3))
      n = int(input())
      print(cube(n))
