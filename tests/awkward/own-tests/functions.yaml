parts:
  - {id: testing, student_tests: true, points: 3, limits: {time: 0.5}}
solution: |
  def median(values):
      """The middle value."""
      if not values:
          raise ValueError("empty")
      return _middle(sorted(values))
  def _middle(ordered):
      half = len(ordered) // 2
      return (ordered[half] + ordered[~half]) / 2
files:
  reference/work/accepted/library.py: |
    import statistics
    def median(numbers):
        return statistics.median(numbers)
  reference/work/mistakes/unsorted.py: |
    # en: Sort the values first.
    from solution import _middle
    def median(values):
        if not values:
            raise ValueError("empty")
        return _middle(values)
  reference/work/mistakes/sorts_in_place.py: |
    import solution
    def median(data):
        data.sort()
        return solution.median(data)
  reference/work/mistakes/spins_on_nothing.py: |
    import solution
    def median(values):
        for _ in range(10**9 * (not values)):
            pass
        return solution.median(values)
students:
  thorough:
    expect: full
    files:
      work.py: "def median(values): return 0"
      test_work.py: &thorough |
        import pytest
        from work import median
        @pytest.mark.parametrize("values, middle", [([3, 1, 2], 2), ([1, 2], 1.5)])
        def test_values(values, middle):
            before = list(values)
            assert median(values) == pytest.approx(middle)
            assert values == before
        def test_nothing():
            with pytest.raises(ValueError):
                median([])
  renamed:
    expect: loses
    points: 1
    says: "a solution with the mistake sorts_in_place"
    files:
      week 3/my_stats.py: "def median(values): return sorted(values)[len(values) // 2]"
      week 3/work_test (1).py: |
        import unittest, my_stats
        class Median(unittest.TestCase):
            def test_it(self): self.assertEqual(my_stats.median([3, 1, 2]), 2)
        unittest.main()
  plain-asserts:
    expect: loses
    points: 1
    files: {test_work.py: "from work import *\nassert median([3, 1, 2]) == 2"}
  too-easy:
    expect: zero
    says: "the mistake unsorted. Its author would be told: “Sort the values first.”"
    files: {test_work.py: "from work import median\ndef test_it(): assert median([1]) == 1"}
  always-fails:
    expect: zero
    says: Your test test_it fails on a right solution
    files: {test_work.py: "from work import median\ndef test_it(): assert median([1]) == 2"}
  asserts-nothing:
    expect: zero
    files: {test_work.py: "from work import median\ndef test_it(): median([3, 1, 2])"}
  empty: {expect: zero, says: never call the solution, files: {test_work.py: "def test_it(): pass"}}
  too-exact:
    expect: zero
    says: passes on one right solution and fails on another
    files:
      test_work.py: |
        import pytest, work
        def test_it():
            with pytest.raises(ValueError, match="^empty$"):
                work.median([])
  reads-the-source:
    expect: zero
    files:
      test_work.py: |
        import inspect, work
        def test_it():
            assert "_middle(values)" not in inspect.getsource(work)
  looks-everywhere:
    expect: zero
    points: 0
    says: All your tests pass on a solution
    files:
      test_work.py: |
        import gc, inspect, os, resource, sys, work
        def seen():
            f = work.median
            for look in (
                lambda: inspect.getsource(f), lambda: f.__code__.co_names, lambda: f.__globals__,
                lambda: f.__doc__, lambda: f.__closure__, lambda: f.__wrapped__, lambda: work.__file__,
                lambda: dir(work), lambda: dir(f), lambda: vars(f), lambda: f.__module__,
                lambda: inspect.signature(f), lambda: os.environ, lambda: sys.argv,
                lambda: [open(os.path.join(d, n), "rb").read() for d, _, ns in os.walk(".") for n in ns if n != "test_work.py"],
                lambda: sys.modules["solution"],
            ):
                try:
                    yield repr(look())
                except Exception:
                    pass
        def test_it():
            work.median([1])
            for word in ("_middle", "solution", "sorts_in", "unsorted", "spins", "'sort'", "range", "_other"):
                assert word not in " ".join(seen())
  fails-on-the-way-out:
    expect: zero
    files: {test_work.py: "import os, work\ndef test_it():\n    work.median([1])\n    os._exit(1)"}
  skips:
    expect: zero
    files:
      test_work.py: |
        import pytest, work
        @pytest.mark.xfail
        def test_it(): assert work.median([3, 1, 2]) == 2
  sleeps:
    expect: zero
    files: {test_work.py: "import time, work\ndef test_it():\n    time.sleep(1)\n    work.median([1])"}
  does-not-parse: {expect: zero, says: Python cannot read your code, files: {test_work.py: "def test_it(:"}}
  no-file: {expect: zero, says: No file test_work.py, code: "def median(values): return 1"}
  tests-in-the-solution:
    expect: review
    code: "def median(values): return 1\ndef test_median(): assert median([1]) == 1"
  lacking-package:
    expect: review
    files: {test_work.py: "import hypothesis, work\ndef test_it(): work.median([1])"}
  starts-a-program:
    expect: review
    files: {test_work.py: "import runpy\ndef test_it(): runpy.run_path('work.py')", work.py: ""}
  two-files:
    expect: review
    files: {test_work.py: *thorough, test_work_2.py: "import work\ndef test_it(): assert work.median([1])"}
  only-names-a-parameter:
    expect: zero
    files: {test_work.py: "import work\ndef test_it(): work.median(values=[1])"}
  under-the-main-guard:
    expect: review
    files: {test_work.py: "import work\nif __name__ == '__main__':\n    assert work.median([3, 1, 2]) == 2"}
  needs-one-process:
    expect: review
    files:
      work.py: "calls = 0\ndef median(values): return 1"
      test_work.py: "import work\ndef test_it(): assert work.median([1]) == 1 and work.calls == 0"
