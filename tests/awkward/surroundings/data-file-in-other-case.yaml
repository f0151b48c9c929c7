parts: [{id: total, groups: [{id: cases, inputs: [{int: [1, 9]}], count: 3}]}]
files: {reference/work/files/Prices.csv: "3\n4\n"}
solution: |
  def total(n):
      return n * sum(map(int, open("Prices.csv")))
students:
  written-on-windows:
    expect: full
    code: |
      def total(n):
          return n * sum(map(int, open(".\\prices.csv")))
