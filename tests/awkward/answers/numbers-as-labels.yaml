course: {packages: [pandas]}
parts:
  - id: per_day
    ignore_order: true
    groups: [{id: shown, cases: [{args: [{$table: {columns: [day, n], rows: [[1, 5], [0, 7]]}}]}]}]
solution: |
  def per_day(sales):
      return sales.groupby("day").n.sum()
students:
  unsorted: {expect: full, code: "def per_day(sales): return sales.set_index('day').n"}
  labels-lost: {expect: zero, code: "def per_day(sales): return sales.n"}
