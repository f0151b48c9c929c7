parts: [{id: area, groups: [{id: cases, inputs: [{int: [1, 9]}], count: 3}]}]
solution: |
  def area(n):
      return n * n
students:
  absolute:
    expect: full
    files:
      shapes/__init__.py: ""
      shapes/tools.py: "def square(n):\n    return n * n\n"
      shapes/work.py: "from shapes.tools import square\n\ndef area(n):\n    return square(n)\n"
