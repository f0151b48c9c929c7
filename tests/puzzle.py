"""A small text puzzle in two parts, and ways to write programs for it in each language.

The input is lines of numbers. Part 1 is their sum, and part 2 the sum of their squares.
"""

from support import write

YAML = """\
title: Sums
tasks:
  - id: sums
    aliases: [day1]
    limits: {time: 0.4, memory: 64}
    parts:
      - id: part_one
        groups:
          - id: examples
            visible: true
            give_up_after: 1
            cases: &examples [{input: "3 14\\n20"}, {input: "5\\n60 7\\n11"}]
          - {id: hidden, points: 3, cases: &hidden [{input: "1"}, {input: "0 2"}, {input: "9 1000"}]}
          - {id: large, cases: [{input: "1 2 3 4 5 6 7 8 9 10\\n11 12 13 14 15 16 17"}]}
      - id: part_two
        groups:
          - {id: examples, visible: true, give_up_after: 1, cases: *examples}
          - {id: hidden, points: 3, give_up_after: 1, cases: *hidden}
"""
FULL = [5, 4]
REFERENCE = """\
def part_one(text):
    return sum(map(int, text.split()))

def part_two(text):
    return sum(int(word) ** 2 for word in text.split())
"""
# What is left to a program that ignores numbers of 20 and more, and so fails every example.
BUGGY = [3, 2]


def puzzle_course(root, students, yaml=YAML):
    write(root, {"tasks.yaml": yaml, "reference/sums/solution.py": REFERENCE})
    for name, files in students.items():
        write(root / "submissions" / name, files)
    return root


def part_points(graded, student):
    return [part["points"] for part in graded.parts(student)]
