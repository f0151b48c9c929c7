parts: [{id: greet, program: true, groups: [{id: cases, visible: true, cases: [{input: Ada}, {input: Bo}]}]}]
solution: |
  print("Hello", input("Name: "))
students:
  goes-on:
    expect: full
    cells: ["%pip install x", "name = input('Who? ')", "oops(\n", "undefined\nprint('never')", "print('Hello', name)"]
  crashes:
    expect: zero
    says: work.ipynb, cell 2, line 1
    cells: ["name = input()", "print('Hello', nmae)"]
  only-shows-a-value:
    expect: review
    cells: ["'Hello ' + input()"]
