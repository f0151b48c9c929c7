parts: [{id: greet, groups: [{id: cases, inputs: [{word: [1, 5]}], count: 3}]}]
solution: |
  def greet(name):
      return "Hi " + name.upper()
students:
  python-3-12:
    expect: full or review
    code: |
      def greet(name):
          return f"Hi {
              name.upper()
          }"
