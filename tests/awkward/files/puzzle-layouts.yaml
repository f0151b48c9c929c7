task: day11
parts:
  - {id: part_one, groups: &groups [{id: shown, visible: true, cases: [{input: "3 4 10"}, {input: "7 20 6"}]}, {id: hidden, cases: [{input: "5 8 9"}]}]}
  - {id: part_two, groups: *groups}
solution: |
  def part_one(text):
      return sum(map(int, text.split()))

  def part_two(text):
      return sum(int(word) ** 2 for word in text.split())
students:
  one-file-a-part:
    expect: full
    files:
      2024/11/a.py: &one "print(sum(map(int, open('input.txt').read().split())))\n"
      2024/11/b.py: &two "print(sum(int(w) ** 2 for w in open('input.txt').read().split()))\n"
      2024/12/a.py: "print(12)\n"
  script-as-package:
    expect: full
    files:
      day11/__init__.py: ""
      day11/__main__.py: |
        numbers = [int(word) for word in open("input.txt").read().split()]
        print(sum(numbers))
        print(sum(n * n for n in numbers))
  second-part-elsewhere:
    expect: review
    files: {day11.py: *one, squares.py: *two}
