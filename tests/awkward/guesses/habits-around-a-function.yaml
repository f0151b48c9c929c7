parts: [{id: total, groups: [{id: cases, cases: [{args: [[1, 2]]}, {args: [[4, 5]]}]}]}]
solution: |
  def total(numbers):
      return sum(numbers)
students:
  setup-after-a-caught-input:
    expect: review
    says: Line 2 of
    code: |
      try:
          name = input("Name? ")
          START = 0
      except Exception:
          print("Oops")
      def total(numbers):
          return START + sum(numbers)
  wrong-beside-a-caught-input:
    expect: zero
    code: |
      try:
          name = input("Name? ")
      except Exception:
          print("Oops")
      def total(numbers):
          return max(numbers)
  helper-asks-when-imported:
    expect: review
    says: Line 3 of
    code: |
      def total(numbers):
          import tools
          return tools.add(numbers)
    files:
      tools.py: |
        def add(numbers):
            return sum(numbers)
        print(add([int(input())]))
  asks-for-its-argument:
    expect: zero
    code: |
      def total(numbers):
          return sum(map(int, input().split()))
  waits-for-enter:
    expect: review
    says: only waits for Enter
    code: |
      def total(numbers):
          input("Press Enter")
          return sum(numbers)
  variable-hides-a-built-in:
    expect: review
    code: |
      def total(numbers):
          return sum(numbers)
      print(total([1, 2]))
      sum = 1 + 2
      print(sum)
  cells-out-of-order:
    expect: full
    code: |
      # In[1]:
      pip install rich
      # In[4]:
      print(example)
      # In[2]:
      def total(numbers):
          return sum(numbers)
      # In[3]:
      example = [1, 2]
  saved-shell:
    expect: review
    says: Python's shell
    code: |
      Python 3.11.4 (tags/v3.11.4:d2340ef, Jun  7 2023, 05:45:37) on win32
      >>> def total(numbers):
      ...     return sum(numbers)
