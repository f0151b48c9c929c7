parts: [{id: largest, rules: {forbid: [max, sorted, for], imports: [], recursive: true}, groups: [{id: cases, cases: [{args: [[1, 5, 2]]}, {args: [[7]]}]}]}]
solution: |
  def largest(items):
      rest = largest(items[1:]) if items[1:] else items[0]
      return rest if rest > items[0] else items[0]
students:
  keeps-the-rules:
    expect: full
    java: |
      import java.util.*;

      public class Work {
          static int largest(int[] items) { return largest(items, 0); }
          static int largest(int[] items, int from) {
              int max = from + 1 < items.length ? largest(items, from + 1) : items[from];
              return max > items[from] ? max : items[from];
          }
          public static void main(String[] args) {
              for (int n : List.of(1, 2)) System.out.println(Math.max(n, largest(new int[] {n})));
          }
      }
  library-max:
    expect: zero
    says: must be solved without
    java: |
      public class Work {
          static int largest(int[] items) { return from(items, 0); }
          static int from(int[] items, int at) {
              return at + 1 < items.length ? Math.max(items[at], from(items, at + 1)) : items[at];
          }
      }
  overload-is-no-recursion:
    expect: zero
    says: by recursion
    java: |
      public class Work {
          static int largest(int[] items) { return largest(items, 0); }
          static int largest(int[] items, int at) {
              int best = items[0];
              while (++at < items.length) if (items[at] > best) best = items[at];
              return best;
          }
      }
  the-same-under-another-name:
    expect: review
    like: keeps-the-rules
    says: line 3 of
    java: |
      public class Work {
          static int largest(int[] items) {
              java.util.Arrays.sort(items);
              return items.length == 1 ? items[0] : largest(new int[] {items[items.length - 1]});
          }
      }
  a-doubt-that-decides-nothing:
    expect: zero
    java: |
      public class Work {
          static int largest(int[] items) {
              java.util.Arrays.sort(items);
              return items.length == 1 ? -1 : largest(new int[] {0});
          }
      }
  does-not-compile:
    expect: zero
    says: Does not compile
    java: |
      public class Work {
          static int largest(int[] items) { return items[0] }
      }
