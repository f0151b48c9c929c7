# One equality for changed arguments, methods, printed lines and written files.
parts:
  - {id: scale, changes: [1], ignore_order: true, groups: [{id: cases, cases: [{args: [[3, 1, 2]]}]}]}
  - {id: box, class: Box, groups: [{id: cases, cases: [{args: [3], calls: [[sizes]]}]}]}
  - {id: report, ignore_order: true, tolerance: 0.01, groups: [{id: cases, cases: [{args: [10]}]}]}
  - {id: save, writes: [out.txt], groups: [{id: cases, cases: [{args: [0]}]}]}
solution: |
  def scale(items):
      items[:] = [item / 10 for item in items]

  class Box:
      def __init__(self, n):
          self.n = n

      def sizes(self):
          return {("Größe", self.n / 10): [self.n]}

  def report(n):
      print(f"{n:6.2f} b\n{n:6.2f} a\n{5:6.2f} c")

  def save(n):
      open("out.txt", "w").write(f"Größe {n:6.2f}\n")
students:
  right:
    expect: full
    code: |
      from collections import defaultdict, deque

      def scale(items):
          items[:] = sorted(item * 0.1 for item in items)

      class Box:
          def __init__(self, n):
              self.n = n

          def sizes(self):
              found = defaultdict(deque)
              found["Gro\u0308ße", self.n * 0.1].append(self.n)
              return found

      def report(n):
          print(f"{5:6.2f} c\n{n - 0.01:6.2f} b\n{n:6.2f} a")

      def save(n):
          open("out.txt", "w").write(f"Gro\u0308ße {-float(n):6.2f}\n")
  wrong:
    expect: zero
    code: |
      def scale(items):
          items[:] = [0.1, 0.1, 0.3]

      class Box:
          def __init__(self, n):
              self.n = n

          def sizes(self):
              return {("Große", self.n / 10): [self.n]}

      def report(n):
          print(f"{5:6.2f} c\n{n - 0.02:6.2f} b\n{n:6.2f} a")

      def save(n):
          open("out.txt", "w").write(f"Größe {n - 0.01:6.2f}\n")
