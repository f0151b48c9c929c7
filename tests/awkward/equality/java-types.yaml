parts:
  - {id: third, groups: [{id: cases, cases: [{args: [1]}, {args: [1000]}]}]}
  - {id: pairs, ignore_order: true, groups: [{id: cases, cases: [{args: [3]}]}]}
  - {id: flipped, keeps: [1], groups: [{id: cases, cases: [{args: [[ab, cd]]}]}]}
  - {id: first, groups: [{id: cases, cases: [{args: [[4, 5]]}, {args: [[]]}]}]}
  - {id: prices, groups: [{id: cases, cases: [{args: [3]}]}]}
solution: |
  def third(n):
      return n / 3

  def pairs(n):
      return {(i, i / 10) for i in range(n)}

  def flipped(rows):
      return rows[::-1]

  def first(items):
      return items[0] if items else None

  def prices(n):
      return {n: 0.1 * n}
students:
  right:
    expect: full
    java: |
      import java.math.BigDecimal;
      import java.util.*;
      class Work {
          record Pair(int number, double tenth) {}
          static float third(int n) { return n / 3f; }
          static List<Pair> pairs(int n) {
              List<Pair> pairs = new ArrayList<>();
              for (int i = n - 1; i >= 0; i--) pairs.add(new Pair(i, i * 0.1));
              return pairs;
          }
          static char[][] flipped(char[][] rows) { return new char[][] {rows[1], rows[0]}; }
          static Optional<Integer> first(List<Integer> items) { return items.stream().findFirst(); }
          static Map<Long, BigDecimal> prices(long n) { return Map.of(n, BigDecimal.valueOf(n, 1)); }
      }
  wrong:
    expect: zero
    java: |
      import java.math.BigDecimal;
      import java.util.*;
      class Work {
          record Pair(double tenth, int number) {}
          static float third(int n) { return n * 0.333f; }
          static Set<Pair> pairs(int n) { return Set.of(new Pair(0, 0), new Pair(0.1, 1), new Pair(0.2, 2)); }
          static char[][] flipped(char[][] rows) { return rows; }
          static Optional<char[]> first(List<Integer> items) { return Optional.of("4".toCharArray()); }
          static Map<String, BigDecimal> prices(long n) { return Map.of("" + n, BigDecimal.valueOf(n, 1)); }
      }
