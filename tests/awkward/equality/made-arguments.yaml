explained: true
course: {packages: [numpy]}
parts:
  - {id: doubled, keeps: [1], groups: [{id: cases, generate: grid, count: 3}]}
  - {id: rotated, changes: [1], groups: [{id: cases, generate: queue, count: 3}]}
  - {id: marked, groups: [{id: cases, generate: rows, count: 3}]}
  - {id: halved, groups: [{id: cases, generate: share, count: 3}]}
files:
  reference/work/inputs.py: |
    from collections import deque
    from fractions import Fraction

    import numpy as np

    def grid(rng, size):
        return (np.array([[rng.randint(1, 9) for _ in range(3)] for _ in range(2)], "int16"),)

    def queue(rng, size):
        return (deque(rng.sample(range(99), 4)),)

    def rows(rng, size):
        return ([[rng.randint(1, 9), 0]] * 2,)

    def share(rng, size):
        return {"args": [Fraction(rng.randint(1, 99), 7)]}
solution: |
  def doubled(grid):
      return grid * 2

  def rotated(queue):
      queue.rotate(1)

  def marked(rows):
      rows[0][1] = 1
      return rows

  def halved(share):
      return share / 2
students:
  uses-the-types:
    expect: full
    code: |
      def doubled(grid):
          assert grid.shape == (2, 3) and grid.dtype == "int16"
          return grid + grid

      def rotated(queue):
          queue.appendleft(queue.pop())

      def marked(rows):
          rows[1][1] = 1
          return rows

      def halved(share):
          return share.numerator / share.denominator / 2
  wrong:
    expect: zero
    says: np.array(
    code: |
      def doubled(grid):
          return grid * 3

      def rotated(queue):
          queue.rotate(-1)

      def marked(rows):
          return rows

      def halved(share):
          return share / 3
  in-java:
    expect: full
    java: |
      import java.util.*;
      class Work {
          static int[][] doubled(int[][] grid) {
              int[][] result = new int[2][3];
              for (int i = 0; i < 6; i++) result[i / 3][i % 3] = 2 * grid[i / 3][i % 3];
              return result;
          }
          static void rotated(Deque<Integer> queue) { queue.addFirst(queue.removeLast()); }
          static int[][] marked(int[][] rows) { rows[0][1] = 1; return rows; }
          static double halved(double share) { return share / 2; }
      }
