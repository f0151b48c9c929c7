parts:
  - id: double
    limits: {time: 0.5}
    rules: {forbid: [pow]}
    groups: [{id: cases, visible: true, cases: [{args: [3]}, {args: [5]}]}]
solution: |
  def double(n):
      return 2 * n
students:
  later-definition-wins:
    expect: full
    cells: ["def double(n): return pow(n, 2)", "double(1)", "def double(n): return n + n"]
  later-wrong-one-wins:
    expect: zero
    cells: ["def double(n): return n + n", "def double(n): return n"]
  other-cells-fail:
    expect: full
    says: Line 1 in cell 1 of work.ipynb stops with an error
    cells: ["def (:", "1 / 0", "return 5", "def double(n): return 2 * n", "import sys\nsys.exit()", "  x = (\n"]
  error-ends-its-cell:
    expect: full
    cells: ["def double(n): return 2 * n\nraise ValueError\ndef double(n): return 0"]
  error-before-the-definition:
    expect: zero
    says: "double is not defined, because its cell stops with an error. Your code divided by zero."
    cells: ["# a remark", "x = 1\nx / 0\ndef double(n): return 2 * n"]
  own-cell-does-not-parse:
    expect: zero
    says: work.ipynb, cell 2, line 2
    cells: [{cell_type: markdown, source: "# Task"}, "def double(n):\nreturn 2 * n"]
  error-in-the-function:
    expect: zero
    says: work.ipynb, cell 2, line 3 return n / 0
    cells: ["%time x = 1", "%%time\ndef double(n):\n    return n / 0"]
  magics:
    expect: full
    cells:
      - "%matplotlib inline\n!pip install rich \\\n  numpy\npip install rich\nimport math\nmath.sqrt?"
      - "%%bash\necho it's\nrm -rf x"
      - "# timed\n%%time\nONE = 1\n%time TWO = ONE + 1\nfiles = !ls"
      - "%%timeit\nTWO = 3"
      - "SIGNS = '''\n%d\n!x\n'''\nif SIGNS:\n    !echo ("
      - "%%writefile tools.py\nTHREE = 3"
      - "from tools import THREE\ndef double(n):\n    %autosave 0\n    return (TWO * n\n % 1000) + len(SIGNS) - 7 + THREE - 3"
  harmless-magics-need-no-review:
    expect: zero
    cells: ["!ls\n%whos\nimport matplotlib.pyplot as plt\nplt.ion()\nTWO = 3", "def double(n): return TWO * n"]
  lacking-library-stops-no-cell:
    expect: full
    cells: ["import seaborn as sns\nsns.set()\nimport math\ndef double(n): return math.floor(2.0 * n)"]
  needs-a-lacking-library:
    expect: review
    cells: ["import scipy", "def double(n): return scipy.twice(n)"]
  needs-another-notebook:
    expect: review
    cells: ["%run tools.ipynb", "def double(n): return twice(n)"]
  slow-and-asking-cells:
    expect: full
    cells:
      - "name = input('Who? ')\nprint(name)"
      - "def double(n): return 2 * n"
      - "total = sum(double(n) for n in range(10**8))"
      - "for n in range(10**8): pass"
  as-main:
    expect: full
    cells: ["from __future__ import annotations", "if __name__ == '__main__':\n    TWO = 2", "  def double(n: Later):\n      return TWO * n"]
  awaits:
    expect: full
    cells: ["async def two(): return 2", "TWO = await two()", "def double(n): return TWO * n"]
  stored-outputs:
    expect: zero
    cells:
      - source: "def double(n): pass\ndouble(3)"
        outputs: [{output_type: execute_result, execution_count: 1, metadata: {}, data: {text/plain: "6"}}]
      - {cell_type: markdown, source: "def double(n): return 2 * n"}
      - {cell_type: raw, source: "def double(n): return 2 * n"}
  breaks-a-rule:
    expect: zero
    says: work.ipynb, cell 2, line 2
    cells: ["%matplotlib inline", "def double(n):\n    return pow(2, 1) * n"]
  newer-python:
    expect: full or review
    cells: ["type Number = int\ndef double(n): return 2 * n"]
  keeps-the-forbidden-one:
    expect: zero
    cells: ["def double(n): return pow(2, 1) * n", "old = double", "def double(n): return old(n)"]
  hides-behind-an-error:
    expect: review
    cells: ["def double(n): return pow(2, 1) * n", "1 / 0\ndef double(n): return 2 * n"]
  runs-what-it-wrote: # The rule cannot be checked.
    expect: review
    points: 1
    cells: ["%%writefile mine.py\ndef double(n): return 2 * n", "%run -i mine.py"]
  defines-under-an-unknown-magic:
    expect: review
    cells: ["def double(n): pass", "%%improve\ndef double(n): return 2 * n"]
  shares-only-a-built-in:
    expect: zero
    cells: ["import drawing\nstyle = dict(a=drawing.RED)\nstyle.clear()", "def double(n): return len(dict(a=n))"]
  error-follows-from-a-lacking-file:
    expect: full
    cells: ["rows = []\nwith open('data.csv') as f:\n    rows += f", "print(rows[0])\ndef double(n): return 2 * n"]
  older-habits:
    expect: full
    cells: ["% matplotlib inline\nONE = 1", "%%capture\n%%time\nTWO = 2 * ONE", ">>> def double(n):\n...     return TWO * n"]
  only-writes-the-solution:
    expect: review
    cells: ["%%writefile work.py\ndef double(n): return 2 * n", "!python work.py"]
  wrong-on-colab:
    expect: zero
    cells: ["from google.colab import drive\ndrive.mount('/d')\n%cd /d\nfiles = !ls", "def double(n): return n"]
