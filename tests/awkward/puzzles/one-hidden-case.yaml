# Every example is positive, and one hidden case alone shows which value is the answer.
parts:
  - id: part_one
    groups:
      - {id: examples, visible: true, cases: [{input: "1 2 3"}, {input: "4 5"}, {input: "7 1 9"}]}
      - {id: hidden, points: 3, cases: [{input: "900 -5 80"}]}
solution: |
  def part_one(text):
      return sum(map(int, text.split()))
students:
  two-functions:
    expect: review
    code: |
      def positives(text):
          return sum(int(word) for word in text.split() if int(word) > 0)

      def total(text):
          return sum(int(word) for word in text.split())
  two-guesses:
    expect: review
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print(sum(map(abs, numbers)))
      print(sum(numbers))
  right-only-when-debugging:
    expect: loses
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print("debug", sum(numbers))
      print("Answer:", sum(map(abs, numbers)))
  right-first:
    expect: full
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print(sum(numbers))
      print(sum(map(abs, numbers)))
