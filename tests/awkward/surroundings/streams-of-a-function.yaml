parts: [{id: greet, groups: [{id: cases, cases: [{args: [3]}, {args: [5]}]}]}]
solution: |
  def greet(n):
      print("Hi" * n)
students:
  logs:
    expect: full
    code: |
      import logging, sys
      def greet(n):
          logging.warning("called")
          print("debug", file=sys.stderr)
          print("Hi" * n)
  prints-while-loading:
    expect: full
    code: |
      print("Exercise 1")
      def greet(n):
          print("Hi" * n)
      print("Testing:")
      greet(2)
  rewraps:
    expect: full
    code: |
      import io, sys
      sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
      print("Exercise 1")
      def greet(n):
          print("Hi" * n)
  only-while-loading:
    expect: zero
    code: |
      print("HiHiHi")
      def greet(n):
          pass
