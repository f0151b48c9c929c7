parts:
  - id: chunks
    raises: [ValueError]
    groups:
      - {id: shown, visible: true, cases: [{args: [[1, 2, 3], 2]}, {args: [[], 1]}]}
      - {id: refused, cases: [{args: [[1], 0]}]}
solution: |
  def chunks(items, size):
      if size < 1:
          raise ValueError
      return (items[n : n + size] for n in range(0, len(items), size))
students:
  raises-late:
    expect: full
    code: |
      def chunks(items, size):
          for n in range(0, len(items), size):
              yield items[n : n + size]
  own-iterator:
    expect: full
    code: |
      class chunks:
          def __init__(self, items, size):
              self.items, self.starts, self.size = items, iter(range(0, len(items), size)), size
          def __next__(self):
              n = next(self.starts)
              return self.items[n : n + self.size]
  endless:
    expect: loses
    points: 1
    says: goes on where it should end
    code: |
      def chunks(items, size):
          range(0, 1, size)
          while True:
              yield items[:size]
              items = items[size:]
  a-list:
    expect: loses
    points: 1
    says: returned a list, but the answer should be an iterator
    code: |
      def chunks(items, size):
          return [items[n : n + size] for n in range(0, len(items), size)]
  fails-on-the-way:
    expect: loses
    says: work.py, line 3
    code: |
      def chunks(items, size):
          for n in range(0, len(items), size):
              yield [items[n + each] for each in range(size)]
  list-in-java:
    expect: full
    java: |
      import java.util.*;
      class Work {
          static List<List<Integer>> chunks(List<Integer> items, int size) {
              if (size < 1) throw new IllegalArgumentException();
              List<List<Integer>> all = new ArrayList<>();
              for (int n = 0; n < items.size(); n += size) all.add(items.subList(n, Math.min(n + size, items.size())));
              return all;
          }
      }
