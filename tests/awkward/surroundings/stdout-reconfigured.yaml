parts: [{id: double, groups: [{id: cases, inputs: [{int: [0, 99]}], count: 3}]}]
solution: |
  def double(n):
      return 2 * n
students:
  reconfigures:
    expect: full
    code: |
      import sys
      sys.stdout.reconfigure(encoding="utf-8")

      def double(n):
          return 2 * n
  rewraps:
    expect: full
    code: |
      import io, sys
      sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")

      def double(n):
          return 2 * n
