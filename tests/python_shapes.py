"""Python programs for the puzzle: every way to read the input, and to print the answers."""

from textwrap import dedent

SPIN = "import time\nwhile time.process_time() < 20: pass\n"
SUMS = """
def total(text, power):
    return sum(int(word) ** power for word in text.split() if int(word) < LIMIT)
"""
READ = "text = open('input.txt').read()\n"
BOTH = "a, b = total(text, 1), total(text, 2)\n"
PRINT = "print(a)\nprint(b)\n"

READING = {
    "subfolder": "text = open('inputs/day01/data', encoding='utf-8').read()",
    "parent": "text = open('../input/1.in').read()",
    "beside-file": "from pathlib import Path\ntext = (Path(__file__).parent / 'i.txt').read_text()",
    "absolute": "text = open('/home/nobody-here/aoc/input.txt').read()",
    "windows": r"import os; os.chdir(r'C:\Users\me'); text = open(r'C:\Users\me\in.txt').read()",
    "checked": "import os\nassert os.path.isfile('puzzle.txt')\ntext = open('puzzle.txt').read()",
    "own-copy": "text = open('mine.txt').read()",
    "argv": "import sys\ntext = open(sys.argv[1]).read()",
    "argv-text": "import sys\ntext = sys.argv[1]",
    "fileinput": "import fileinput\ntext = ''.join(fileinput.input())",
    "stdin": "import sys\ntext = sys.stdin.read()",
    "descriptor": "text = open(0).read()",
    "numpy": "import numpy\ntext = ' '.join(numpy.loadtxt('in.txt', str, delimiter=',', ndmin=1))",
    "needs-newline": "text = ' '.join(line[:-1] for line in open('in.txt'))",
    "hates-newline": READ + "[line[0] for line in text.split('\\n')]",
    "checks-example": "assert open('example.txt').read() == '1 2'\n" + READ,
    "guarded": "if __name__ != '__main__': exit()\n" + READ,
}
PRINTING = {
    "labelled": "print('Part 1:', a)\nprint('Part 2:', b)",
    "german": "print(f'Lösung Teil 1 = {a}')\nprint(f'Lösung Teil 2 = {b}')",
    "reversed": "print('Part two:', b)\nprint('Part one:', a)",
    "digits-in-label": "print(f'after 25 blinks: {a}')\nprint(f'after 75 blinks: {b}')",
    "label-after": "print(a, '(part 1)')\nprint(b, '(part 2)')",
    "label-above": "print('--- Part 1 ---')\nprint(a)\nprint('--- Part 2 ---')\nprint(b)",
    "words": "print('There are', a, 'cells')\nprint('and', b, 'loop' + 's' * (b != 1))",
    "one-line": "print(a, b)",
    "pair": "print((a, b))",
    "one-labelled-line": "print(f'p1={a}, p2={b}')",
    "colours": r"print(f'\033[1;32m{a}\033[0m'); print(f'\033[31m{b}\033[0m')",
    "grouped": "print(f'{a:,}')\nprint(f'{b:,}')",
    "timing": PRINT + "import random\nprint(f'Time: {random.random():.3f}')\nprint('12 ms')",
    "time-first": "print(f'Time: 0.{a}s  Result: {a}')\nprint(f'Time: 0.2s  Result: {b}')",
    "no-space": "print('Ergebnis' + str(a))\nprint('Quadrate' + str(b))",
    "bare-time": PRINT + "print(1 / (7 * len(text)))",
    "running-count": "for n in range(a + 1): print('so far', n)\nprint('squares:', b)",
    "echo": "print(text, end='')\nprint(len(text.splitlines()))\n" + PRINT,
    "debugging": "for word in text.split() * 3: print('word', word)\n" + PRINT,
    "drawings": "print(a)\nfor _ in range(len(text) * 15): print(('.#' * 50 + '\\n') * 20)\nprint(b)",
    "fails-afterwards": PRINT + "input('Press enter'); input(); input(); input()",
    "exits": PRINT + "exit()",
}
FUNCTIONS = {
    "plain": "def part_one(text): return total(text, 1)\ndef part_two(text): return total(text, 2)",
    "named": "def teil1(text): return total(text, 1)\ndef partTwo(text): return total(text, 2)",
    "as-text": "part_one = lambda t: str(total(t, 1))\npart_two = lambda t: str(total(t, 2))",
    "printing": "def part_one(t): print('Sum:', total(t, 1))\ndef part_two(t): print(total(t, 2))",
    "of-nothing": READ + "def part1(): return total(text, 1)\ndef part2(): return total(text, 2)",
    "of-lines": """
        def part_one(lines): return total(' '.join(lines + []), 1)
        def part_two(lines): return total(' '.join(lines + []), 2)
    """,
    "of-lines-silently": """
        def part_one(lines): return total(' '.join(lines), 1)
        def part_two(lines): return total(' '.join(lines), 2)
        rows = open('input.txt').read().splitlines()
        print(part_one(rows), part_two(rows))
    """,
    "of-a-path": """
        def part_one(name): return total(open(name).read(), 1)
        def part_two(name): return total(open(name).read(), 2)
    """,
    "in-order": """
        def part_one():
            global text
            text = open('input.txt').read()
            return total(text, 1)
        def part_two(): return total(text, 2)
    """,
    "one-for-both": "def solve(text): return total(text, 1), total(text, 2)",
    "tried-on-own-input": """
        import time
        def part_one(text): return total(text, 1)
        print(part_one(open('mine.txt').read()))
        def part_two(text):
            while '777' in text and time.process_time() < 20: pass
            return total(text, 2)
        answer = part_two(open('mine.txt').read())
        print(answer)
    """,
}
OWN_FILES = {"mine.txt": "777 5\n", "example.txt": "1 2"}
SHAPES = {
    **{f"reads-{name}": {"sums.py": f"{code}\n{BOTH}{PRINT}"} for name, code in READING.items()},
    **{f"prints-{name}": {"sums.py": READ + BOTH + code} for name, code in PRINTING.items()},
    **{f"function-{name}": {"sums.py": dedent(code)} for name, code in FUNCTIONS.items()},
    "file-a-part": {
        "day01_part1.py": READ + BOTH + "print(a)",
        "day01_part2.py": READ + BOTH + "print(b)",
    },
    "second-file-prints-both": {
        "day1/a.py": READ + BOTH + "print(a)",
        "day1/b.py": READ + BOTH + PRINT,
    },
}
LATER = "while len(text) > 20 and __import__('time').process_time() < 20: pass\n"
# name: (code, the points of each part, words on the page)
SPECIAL_CODE = {
    "only-part-one": (READ + BOTH + "print(a)", [5, 0], "prints no answer for this part"),
    "only-part-two": (READ + BOTH + "print(b)", [0, 4], "prints no answer for this part"),
    "unfinished": (READ + BOTH + "print('Part 1:', a)\nprint('Part 2:', 0)", [5, 0], "Wrong"),
    "slow-part-two": (READ + BOTH + "print(a)\n" + SPIN, [5, 0], "Too slow"),
    "crashing-part-two": (READ + BOTH + "print(a)\n1 / 0", [5, 0], "divided by zero"),
    "slow-after-answer": (READ + BOTH + "print(a)\n" + LATER + "print(b)", [5, 4], ""),
    "silent-on-large": (READ + BOTH + LATER + PRINT, [None, 4], "later part"),
    "stuck-in-part-two": (
        READ + BOTH + "def part2(text, more):\n"
        "    while more == 1 and __import__('time').process_time() < 20: pass\n"
        "part2(text, a)\n" + PRINT,
        [None, 1],
        "later part",
    ),
    "examples-answers": (READ + "print(37, 83, 605, 3795)", [None, None], "not clear"),
    "examples-by-heart": (READ + "print(*{'3': (37, 605)}.get(text[0], (83, 3795)))", [1, 1], ""),
    "range": (READ + "for n in range(5000): print(n)", [None, None], "not clear"),
    "debugging-and-one-part": (
        READ + BOTH + "print('Words:', len(text.split()))\nprint('Sum:', a + 1)",
        [None, 0],
        "can be read in two ways",
    ),
    "wrong-before-bare-count": (
        READ + BOTH + "print(a + 1)\nfor n in range(b + 1)[-len(text):]: print(n)",
        [0, 4],
        "not the expected one",
    ),
    "always-crashes": (READ + "1 / 0", [None, None], "divided by zero"),
    "literal": ("text = '3 14 20'\n" + BOTH + PRINT, [None, None], "reads no input"),
    "download": ("from aocd import data as text\n" + BOTH + PRINT, [None, None], "download"),
    "silent": (READ + BOTH, [None, None], "printed no answer"),
    "all-wrong": (READ + BOTH + "print(a + 1, b + 1, a * b)", [0, 0], "not the expected one"),
    "unclear": (READ + BOTH + "print(a * 90, b * 70, a * b)", [None, None], "not clear"),
    "changes-its-words": (
        READ + BOTH + "print('large' if a > 5 else 'tiny', a)\nprint('squares', b)",
        [None, 4],
        "another way",
    ),
    "one-function": ("def part_one(text): return total(text, 1)", [5, 0], "part_two"),
}
SPECIAL = {name: ({"sums.py": code}, *rest) for name, (code, *rest) in SPECIAL_CODE.items()}


def with_limit(files, limit):
    sums = SUMS.replace("LIMIT", str(limit))
    return {name: sums + code for name, code in files.items()} | OWN_FILES
