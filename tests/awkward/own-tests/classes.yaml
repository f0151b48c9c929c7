parts:
  - {id: testing, student_tests: [loses_order, no_limit], points: 2}
solution: |
  import enum
  LIMIT = 2
  class Full(Exception):
      pass
  class State(enum.Enum):
      EMPTY, USED = 1, 2
  class Queue:
      def __init__(self):
          self._items = []
      def put(self, item):
          if len(self) == LIMIT:
              raise Full(item)
          self._items.append(item)
      @property
      def state(self):
          return State.USED if self._items else State.EMPTY
      def __len__(self):
          return len(self._items)
      def __iter__(self):
          yield from self._items
      def show(self, key):
          print(input("Title: "), *map(key, self))
  class Line(Queue):
      pass
  SIGNS = {"a": 1}
  def new_queue():
      return Queue()
files:
  reference/work/mistakes/loses_order.py: |
    import solution
    class Queue(solution.Queue):
        helper = 1
        def __iter__(self):
            return reversed(self._items)
  reference/work/mistakes/no_limit.py: |
    import solution
    class Queue(solution.Queue):
        def put(self, thing):
            assert solution.Queue.put is not Queue.put
            self._items.append(thing)
  reference/work/mistakes/only_ugly.py: |
    from solution import *
students:
  thorough:
    expect: full
    files:
      test_work.py: |
        import pytest
        from work import LIMIT, Full, Queue, State
        @pytest.fixture
        def queue():
            made = Queue()
            assert isinstance(made, Queue) and made.state is State.EMPTY and not made
            for item in "ab":
                made.put(item)
            return made
        def test_limit(queue):
            assert len(queue) == LIMIT and queue.state == State["USED"]
            with pytest.raises(Full):
                queue.put("c")
        def test_show(queue, capsys, monkeypatch):
            monkeypatch.setattr("builtins.input", lambda prompt: "T")
            queue.show(str.upper)
            assert capsys.readouterr().out == "T A B\n"
  only-the-limit:
    expect: loses
    points: 1
    files:
      test_work.py: |
        import pytest, work
        def test_limit():
            queue = work.Queue()
            with pytest.raises(work.Full):
                for item in range(3):
                    queue.put(item)
  looks-at-the-class:
    expect: zero
    says: All your tests pass on a solution
    files:
      test_work.py: |
        from work import Queue
        def test_it():
            queue = Queue()
            assert not hasattr(queue, "helper") and "helper" not in dir(queue) + dir(Queue)
            assert [each.__name__ for each in type(queue).__mro__].count("Queue") == 1
            assert Queue.__module__ == "work" and not hasattr(queue, "_items")
            assert not hasattr(iter(queue), "gi_code")
            assert "work" in repr(type(queue))
  only-checks-types-and-names:
    expect: zero
    says: All your tests pass on a solution
    files:
      test_work.py: |
        from unittest.mock import patch
        from work import *
        def test_it():
            assert type(queue := new_queue()) is Queue and isinstance(Line(), Queue) and SIGNS == {"a": 1}
            queue.put(item=1)
            assert "_other" not in repr(queue.put) and "solution" not in repr(queue.put)
            with patch("work.input", create=True, return_value="T"), patch("builtins.print") as shown:
                queue.show(abs)
            shown.assert_called_once_with("T", 1)
  asks-whether-it-is-a-generator:
    expect: review
    files:
      test_work.py: |
        import inspect, work
        def test_it():
            assert inspect.isgenerator(iter(work.Queue()))
      work.py: |
        class Queue:
            def __iter__(self):
                yield 1
  sets-an-attribute-and-has-no-solution:
    expect: review
    files:
      test_work.py: |
        import work
        def test_it():
            work.Queue().owner = "x"
