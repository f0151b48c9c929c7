parts: [{id: output, program: true, groups: [{id: cases, visible: true, cases: [{input: "0"}, {input: "2"}]}]}]
solution: |
  print(f"{0 - float(input()):.1f}")
students:
  negates:
    expect: full
    code: |
      print(f"{-float(input()):.1f}")
