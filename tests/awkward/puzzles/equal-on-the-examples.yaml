# No generator, and on every example both parts have the same answer.
parts:
  - id: part_one
    groups:
      - {id: examples, visible: true, cases: &examples [{input: "1 1 0 1"}, {input: "1 1 1 1 1 0 1"}]}
      - {id: hidden, points: 3, cases: &hidden [{input: "2 5"}, {input: "3 9 4"}, {input: "12 7"}]}
  - id: part_two
    groups:
      - {id: examples, visible: true, cases: *examples}
      - {id: hidden, points: 3, cases: *hidden}
solution: |
  def part_one(text):
      return sum(map(int, text.split()))

  def part_two(text):
      return sum(int(word) ** 2 for word in text.split())
students:
  in-order:
    expect: full
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print(sum(numbers))
      print(sum(n * n for n in numbers))
  second-part-first:
    expect: review
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print(sum(n * n for n in numbers))
      print(sum(numbers))
  counts-first:
    expect: review
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print("not zero:", sum(n != 0 for n in numbers))
      print("sum:", sum(numbers))
      print("squares:", sum(n * n for n in numbers))
  returns-a-pair:
    expect: review
    code: |
      def solve(text):
          numbers = [int(word) for word in text.split()]
          return sum(n * n for n in numbers), sum(numbers)
  wrong-in-order:
    expect: loses
    points: 5
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print(sum(numbers))
      print(sum(n**3 for n in numbers))
  mislabelled:
    expect: loses or review
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print("Part 1:", sum(n**3 for n in numbers))
      print("Part 2:", sum(n * n for n in numbers))
  prints-one-part:
    expect: loses or review
    code: |
      print(sum(int(word) for word in open("input.txt").read().split()))
  two-functions-of-its-own:
    expect: review
    code: |
      def added(text):
          return sum(int(word) for word in text.split())

      def squared(text):
          return sum(int(word) ** 2 for word in text.split())
  announces-the-wrong-one:
    expect: loses
    points: 5
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print("Part 1:", sum(numbers))
      print("Answer:", sum(n**3 for n in numbers))
      print("debug", sum(n * n for n in numbers))
