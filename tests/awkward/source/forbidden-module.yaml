parts: [{id: root, rules: {forbid: [math]}, groups: [{id: cases, inputs: [{int: [0, 99]}], count: 3}]}]
solution: |
  def root(n):
      return max(k for k in range(n + 1) if k * k <= n)
students:
  from-import:
    expect: loses
    code: |
      from math import isqrt

      def root(n):
          return isqrt(n)
