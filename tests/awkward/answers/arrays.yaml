course: {packages: [numpy]}
parts:
  - id: positive
    groups:
      - {id: some, visible: true, cases: [{args: [{$array: [[1, 2], [-1, 0], [3, 4]]}]}]}
      - {id: none, visible: true, cases: [{args: [{$array: [[-1, 2]]}]}]}
solution: |
  def positive(rows):
      return rows[rows[:, 0] > 0] / 3
students:
  narrow-numbers:
    expect: full
    code: |
      def positive(rows):
          return (rows[rows[:, 0] > 0] / 3).astype("float32")
  lists:
    expect: full
    code: |
      def positive(rows):
          return [[a / 3, b / 3] for a, b in rows if a > 0]
  empty-of-another-shape:
    expect: loses
    points: 1
    says: has the shape (0,), but should have (0, 2)
    code: |
      import numpy as np
      def positive(rows):
          return np.array([row / 3 for row in rows if row[0] > 0])
  flat:
    expect: zero
    says: has the shape (4,), but should have (2, 2)
    code: |
      def positive(rows):
          return rows[rows[:, 0] > 0].ravel() / 3
  in-java:
    expect: full
    java: |
      class Work {
          static double[][] positive(int[][] rows) {
              return java.util.Arrays.stream(rows).filter(r -> r[0] > 0)
                  .map(r -> new double[] {r[0] / 3.0, r[1] / 3.0}).toArray(double[][]::new);
          }
      }
