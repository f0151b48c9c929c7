parts: [{id: double, groups: [{id: cases, cases: [{args: [3]}, {args: [5]}]}]}]
solution: |
  def double(n):
      return 2 * n
students:
  by-name-beside-a-readme:
    expect: full
    files:
      README.md: |
        Mine
      calc/__init__.py: |
        from .work import double
      calc/tools.py: |
        def twice(n):
            return 2 * n
      calc/work.py: |
        import calc.tools

        def double(n):
            return calc.tools.twice(n)
  by-name-and-wrong:
    expect: zero
    files:
      calc/__init__.py: ''
      calc/tools.py: |
        def twice(n):
            return 3 * n
      calc/work.py: |
        from calc import tools

        def double(n):
            return tools.twice(n)
  named-like-its-package:
    expect: full
    files:
      work/tools.py: |
        def twice(n):
            return 2 * n
      work/work.py: |
        from work.tools import twice

        def double(n):
            return twice(n)
  relative:
    expect: full
    files:
      a/common/__init__.py: |
        from .tools import twice
      a/common/tools.py: |
        from ..base import twice
      a/base.py: |
        def twice(n):
            return 2 * n
      a/b/c/work.py: |
        from ...common import twice

        def double(n):
            return twice(n)
  relative-in-a-helper:
    expect: full
    files:
      base.py: |
        def twice(n):
            return 2 * n
      tools.py: |
        from .base import twice
      work.py: |
        from tools import twice

        def double(n):
            return twice(n)
  one-module-by-two-names:
    expect: full
    files:
      calc/__init__.py: ''
      calc/state.py: |
        FACTOR = []
      calc/work.py: |
        from calc.state import FACTOR
        from . import state
        FACTOR.append(2)

        def double(n):
            return state.FACTOR[0] * n
  in-the-parent:
    expect: full
    files:
      utils.py: |
        def twice(n):
            return 2 * n
      week3/work.py: |
        from utils import twice

        def double(n):
            return twice(n)
  in-a-sibling:
    expect: full
    files:
      lib/utils.py: |
        def twice(n):
            return 2 * n
      week3/work.py: |
        import sys
        sys.path.append("..\\lib")
        from utils import twice

        def double(n):
            return twice(n)
  path-appended:
    expect: full
    files:
      utils.py: |
        def twice(n):
            return 2 * n
      week3/work.py: |
        import sys
        sys.path.append("..")
        from utils import twice

        def double(n):
            return twice(n)
  src-layout:
    expect: full
    files:
      README.md: |
        Mine
      src/calc/tools.py: |
        def twice(n):
            return 2 * n
      src/calc/week/work.py: |
        from src.calc.tools import twice
        import calc.tools

        def double(n):
            return twice(n)
  two-siblings:
    expect: review
    says: several were handed in
    files:
      a/utils.py: |
        def twice(n):
            return 3 * n
      b/utils.py: |
        def twice(n):
            return 2 * n
      week3/work.py: |
        from utils import twice

        def double(n):
            return twice(n)
  library-named-like-a-file:
    expect: review
    says: scipy
    files:
      stats.py: |
        def twice(n):
            return 2 * n
      work.py: |
        from scipy import stats

        def double(n):
            return stats.gmean(n)
  not-handed-in:
    expect: review
    says: utils
    code: |
      from utils import twice

      def double(n):
          return twice(n)
