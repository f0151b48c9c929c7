parts: [{id: output, program: true, groups: [{id: cases, visible: true, cases: [{input: "3"}, {input: "8"}]}]}]
solution: |
  print("Squares")
  n = int(input("Side: "))
  print(n * n)
students:
  title-inside-the-prompt:
    expect: full
    code: |
      n = int(input("Squares\nSide: "))
      print(n * n)
