course: {packages: [pandas]}
explained: true
parts:
  - {id: late, ignore_order: true, groups: [{id: made, generate: orders, count: 4, size: 12}]}
  - {id: kinds, groups: [{id: made, generate: orders, count: 2, size: 3}]}
files:
  reference/work/inputs.py: |
    import pandas as pd
    def orders(rng, size):
        days = pd.Timestamp("2025-01-01") + pd.to_timedelta(range(size), "D")
        sizes = pd.Categorical(rng.choices("SML", k=size), list("SML"), ordered=True)
        waits = pd.array([rng.choice([None, 2, 3, 4]) for _ in days], "Int8")
        index = pd.MultiIndex.from_arrays([days, range(size)], names=["day", "n"])
        return (pd.DataFrame({"size": sizes, "wait": waits, "due": days}, index),)
solution: |
  def late(orders):
      return orders[(orders.wait > 2).fillna(False)].reset_index(drop=True)
  def kinds(orders):
      assert orders["size"].cat.ordered and orders.index.names == ["day", "n"]
      return orders.due.dt.day.tolist(), str(orders.wait.dtype), orders.due.max(), orders.due.diff()
students:
  shuffled:
    expect: full
    code: |
      def late(orders):
          return orders.dropna().query("wait >= 3")[::-1].reset_index(drop=True)[["due", "wait", "size"]]
      def kinds(orders):
          return [1, 2, 3], "Int8", orders.due.iloc[-1].to_pydatetime(), orders.due - orders.due.shift()
  off-by-one:
    expect: zero
    says: "late(pd.DataFrame([['"
    code: |
      def late(orders):
          return orders.dropna().reset_index(drop=True)
