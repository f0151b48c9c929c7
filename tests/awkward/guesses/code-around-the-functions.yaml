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
  input-first:
    expect: full
    says: Line 1
    code: |
      x = int(input("n? "))
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      print(cube(x))
  argv-first:
    expect: full
    code: |
      import sys
      x = int(sys.argv[1])
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      print(cube(x))
  argv-usage:
    expect: full
    code: |
      import sys
      if len(sys.argv) < 2:
          print("usage")
          sys.exit(1)
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
  own-file-first:
    expect: full
    code: |
      numbers = open("my_numbers.txt").read().split()
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      print(cube(int(numbers[0])))
  stdin-first:
    expect: full
    code: |
      import sys
      x = int(sys.stdin.readline())
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      print(cube(x))
  retry-loop-first:
    expect: full
    code: |
      import time
      while time.process_time() < 4:
          try:
              x = int(input("n? "))
              break
          except:
              print("again")
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      print(cube(x))
  asks-first-and-wrong:
    expect: loses
    code: |
      x = int(input())
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n + 1))
  unittest-main:
    expect: full
    code: |
      import unittest
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      class T(unittest.TestCase):
          def test(self): self.assertEqual(cube(2), 8)
      unittest.main()
  redefined:
    expect: full
    code: |
      def cube(n):
          return n * 3
      print(cube(2))
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
  shadow-builtin:
    expect: review
    code: |
      def cube(n):
          return n ** 3
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      sum = sum_below(4)
      print(sum)
  failing-setup:
    expect: review
    says: Line 6
    code: |
      import sys
      def cube(n):
          return n ** POWER
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      POWER = int(sys.argv[1])
  const-in-guard:
    expect: review
    says: outside its functions
    code: |
      def cube(n):
          return n ** POWER
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      if __name__ == "__main__":
          POWER = 3
          print(sum_below(4))
  import-in-guard:
    expect: review
    code: |
      def cube(n):
          return int(math.pow(n, 3))
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      if __name__ == "__main__":
          import math
          print(sum_below(4))
  all-in-guard:
    expect: review
    code: |
      if __name__ == "__main__":
          def cube(n):
              return n ** 3
          def sum_below(n):
              return sum(cube(k) for k in range(n))
  global-in-main:
    expect: review
    code: |
      def cube(n):
          return n ** POWER
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      def main():
          global POWER
          POWER = 3
          print(sum_below(4))
      if __name__ == "__main__":
          main()
  guard-and-wrong:
    expect: zero
    code: |
      def cube(n):
          return n ** POWER
      def sum_below(n):
          return sum(cube(k) for k in range(n))
      if __name__ == "__main__":
          POWER = 2
