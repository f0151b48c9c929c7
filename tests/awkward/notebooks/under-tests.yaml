parts: [{id: all, groups: [{id: tests, visible: true, tests: test_work.py}]}]
files:
  reference/work/tests/test_work.py: |
    import work
    def test_double(): assert work.double(2) == 4
    def test_answer(): assert work.answer == 42
solution: |
  def double(n):
      return 2 * n
  answer = 42
students:
  right:
    expect: full
    cells: ["!ls", "def double(n): return n + n", "1 / 0", "answer = double(21)"]
  broken-cell:
    expect: loses
    points: 0.5
    says: answer is not defined, because its cell stops with an error
    cells: ["def double(n): return n + n", "answer = double(21"]
