parts: [{id: count_lines, groups: [{id: cases, visible: true, cases: [{input: "ab\ncd"}, {input: "a\nb\nc"}]}]}]
solution: |
  def count_lines(text):
      return len(text.splitlines())
students:
  counts-characters:
    expect: loses or review
    code: |
      def count_lines(text):
          return len(text)
