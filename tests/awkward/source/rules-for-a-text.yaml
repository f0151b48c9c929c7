parts:
  - {id: part_one, rules: {forbid: [sum]}, groups: [{id: cases, visible: true, cases: [{input: "1\n20\n"}, {input: "300\n4\n5\n"}]}]}
  - {id: part_two, groups: [{id: cases, visible: true, cases: [{input: "1\n20\n"}, {input: "300\n4\n5\n"}]}]}
solution: |
  def part_one(text):
      total = 0
      for word in text.split():
          total += int(word)
      return total

  def part_two(text):
      return sum(int(word) ** 2 for word in text.split())
students:
  other-names:
    expect: full
    code: |
      def part1(lines):
          sum = 0
          for line in lines:
              sum += int(line)
          return sum

      def part2(lines):
          return sum(int(line) ** 2 for line in lines)
  other-names-with-a-shortcut:
    expect: loses
    code: |
      def part1(lines):
          return sum(map(int, lines))

      def part2(lines):
          return sum(int(line) ** 2 for line in lines)
  one-script-for-both-parts:
    expect: review
    code: |
      numbers = [int(line) for line in open("input.txt")]
      total = 0
      for n in numbers:
          total += n
      print("Part 1:", total)
      print("Part 2:", sum(n * n for n in numbers))
