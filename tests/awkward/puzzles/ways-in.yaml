# Part 1 is the sum of the numbers, and part 2 the sum of their squares.
task: sums
parts:
  - id: part_one
    groups: &groups
      - {id: examples, visible: true, cases: [{input: "3 14 20"}, {input: "5 60 7 11"}]}
      - {id: random, generate: numbers, count: 4, size: 6}
  - {id: part_two, groups: *groups}
files:
  reference/sums/inputs.py: |
    def numbers(rng, size):
        return " ".join(str(rng.randint(1, 99)) for _ in range(size))
solution: |
  def part_one(text):
      return sum(map(int, text.split()))

  def part_two(text):
      return sum(int(word) ** 2 for word in text.split())
students:
  python-class:
    expect: full
    code: |
      class Solution:
          def __init__(self, path):
              self.numbers = [int(word) for word in open(path).read().split()]
          def part1(self):
              return sum(self.numbers)
          def part2(self):
              return sum(n * n for n in self.numbers)
  part-switch:
    expect: full
    code: |
      def solve(text, part):
          return sum(int(word) ** part for word in text.split())
  part-switch-wrong:
    expect: loses
    points: 2
    code: |
      def solve(text, part2=False):
          return sum(int(word) * (2 if part2 else 1) for word in text.split())
  switch-for-the-first-part:
    expect: full
    code: |
      def solve(text, part1):
          return sum(int(word) ** (1 if part1 else 2) for word in text.split())
  helper-in-a-newer-python:
    expect: review or full
    files:
      sums.py: |
        from mine import total
        print(total(open("in").read(), 1), total(open("in").read(), 2))
      mine.py: |
        def total[T](text, power):
            return sum(int(word) ** power for word in text.split())
  reader-first:
    expect: full
    code: |
      numbers = []
      def read_input():
          numbers.extend(map(int, open("input.txt").read().split()))
      def part_one():
          return sum(numbers)
      def part_two():
          return sum(n * n for n in numbers)
  right-and-wrong-side-by-side:
    expect: review
    says: can be read in two ways
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print("Part 1:", sum(numbers))
      print("Part 1 again:", sum(numbers) + 1)
      print("Part 2:", sum(n * n for n in numbers))
      print("Part 2, other way:", sum(n * n for n in numbers[1:]))
  constructor-does-it-all:
    expect: full
    java: |
      import java.util.*;
      public class Sums {
          public Sums() throws Exception {
              long sum = 0, squares = 0;
              for (Scanner in = new Scanner(new java.io.File("in.txt")); in.hasNextLong(); ) {
                  long n = in.nextLong();
                  sum += n;
                  squares += n * n;
              }
              System.out.println(sum + "\n" + squares);
          }
      }
  one-public-method:
    expect: full
    java: |
      import java.nio.file.*;
      public class Sums {
          public void berechnen() throws Exception {
              String text = Files.readString(Path.of("in.txt"));
              System.out.println("Teil 1: " + total(text, 1));
              System.out.println("Teil 2: " + total(text, 2));
          }
          private long total(String text, int power) {
              long sum = 0;
              for (String word : text.trim().split(" ")) sum += Math.pow(Long.parseLong(word), power);
              return sum;
          }
      }
  scanner-and-own-record:
    expect: full
    java: |
      import java.util.*;
      public class Sums {
          record Answers(long first, long second) {}
          public Answers solve(Scanner in) {
              long sum = 0, squares = 0;
              while (in.hasNextLong()) {
                  long n = in.nextLong();
                  sum += n;
                  squares += n * n;
              }
              return new Answers(sum, squares);
          }
      }
  wrong-after-a-right-trace:
    expect: review or loses
    code: |
      numbers, running = [int(word) for word in open("input.txt").read().split()], 0
      for n in numbers:
          running += n
          print("debug", running)
      print("Die Antwort lautet", running // 2)
      print("Die zweite Antwort lautet", sum(n * n for n in numbers))
  asserts-its-own-answer:
    expect: review
    says: only for its author
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print("Teil 1:", sum(numbers))
      assert sum(numbers) == 48213
      print("Teil 2:", sum(n * n for n in numbers))
  asks-for-the-part:
    expect: review
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      power = 1 if input("Welcher Teil (1/2)? ") == "1" else 2
      print(sum(n ** power for n in numbers))
  german-thousands:
    expect: full
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      for power in (1, 2):
          print(f"Teil {power}: {sum(n ** power for n in numbers):,}".replace(",", "."))
  three-decimals:
    expect: full
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      for power in (1, 2):
          print(f"Teil {power}: {sum(n ** power for n in numbers):.3f}")
  types-until-an-empty-line:
    expect: full
    code: |
      numbers = []
      while line := input("Zahlen: "):
          numbers += map(int, line.split())
      print("Teil 1:", sum(numbers))
      print("Teil 2:", sum(n * n for n in numbers))
  inherits-its-constructor:
    expect: full
    files:
      base.py: |
        class Day:
            def __init__(self, path):
                self.numbers = [int(word) for word in open(path).read().split()]
      sums.py: |
        from base import Day
        class Sums(Day):
            def part_1(self):
                return sum(self.numbers)
            def part_2(self):
                return sum(n * n for n in self.numbers)
