course: {packages: [pandas, numpy]}
explained: true
parts:
  - id: totals
    tolerance: 0.01
    keeps: [1]
    groups:
      - id: shown
        visible: true
        cases:
          - args: [{$table: {columns: [shop, sum], rows: [[b, 1.5], [a, 2], [b, 3], [c, null]]}}]
solution: |
  def totals(sales):
      return sales.groupby("shop")[["sum"]].sum(min_count=1).assign(n=1)
students:
  other-number-types:
    expect: full
    code: |
      import pandas as pd
      def totals(sales):
          sums = pd.array([2.001, 4.5, None], dtype="Float32")
          return pd.DataFrame({"sum": sums, "n": [1.0] * 3}, index=pd.Categorical(list("abc")))
  zero-for-missing:
    expect: zero
    says: "Entry .loc['c', 'sum'] is 0.0, but should be None"
    code: |
      def totals(sales):
          return sales.groupby("shop")[["sum"]].sum().assign(n=1)
  labels-as-a-column:
    expect: zero
    says: has a surplus column 'shop'
    code: |
      def totals(sales):
          return sales.groupby("shop")[["sum"]].sum(min_count=1).assign(n=1).reset_index()
  labels-dropped:
    expect: zero
    says: its rows are labelled 0, 1, 2 in place of 'a', 'b', 'c'
    code: |
      def totals(sales):
          return sales.groupby("shop")[["sum"]].sum(min_count=1).assign(n=1).reset_index(drop=True)
  other-order:
    expect: zero
    code: |
      def totals(sales):
          return sales.groupby("shop", sort=False)[["sum"]].sum(min_count=1).assign(n=1)
  columns-swapped:
    expect: zero
    says: columns in another order
    code: |
      def totals(sales):
          return sales.groupby("shop")[["sum"]].sum(min_count=1).assign(n=1)[["n", "sum"]]
  series:
    expect: zero
    says: returned a Series, but the answer should be a DataFrame
    code: |
      def totals(sales):
          return sales.groupby("shop")["sum"].sum(min_count=1)
  not-aggregated:
    expect: zero
    says: cannot be compared
    code: |
      def totals(sales):
          return sales.groupby("shop")
  changes-its-argument:
    expect: zero
    says: changed its argument number 1
    code: |
      def totals(sales):
          sales.set_index("shop", inplace=True)
          return sales.groupby("shop")[["sum"]].sum(min_count=1).assign(n=1)
  equal-to-all:
    expect: zero
    code: |
      import pandas as pd
      class Yes(pd.DataFrame):
          def equals(self, other): return True
          def __eq__(self, other): return True
      def totals(sales):
          return Yes()
  in-java:
    expect: review
    says: which Java does not have
    java: |
      class Work { static Object totals(Object sales) { return sales; } }
