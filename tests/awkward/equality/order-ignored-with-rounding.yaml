parts:
  - {id: averages, ignore_order: true, groups: [{id: cases, visible: true, cases: [{args: [{a: [0.1, 0.2, 0.3], b: [0.3, 0.2, 0.1]}]}]}]}
solution: |
  import math

  def averages(marks):
      return [(math.fsum(m) / len(m), name) for name, m in marks.items()]
students:
  adds-in-a-loop:
    expect: full
    code: |
      def averages(marks):
          return [((m[0] + m[1] + m[2]) / 3, name) for name, m in marks.items()]
