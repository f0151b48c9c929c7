parts:
  - id: output
    program: true
    groups: [{id: shown, visible: true, cases: [{input: "3\n9\n8\n7"}, {input: "1\n2\n7"}]}]
solution: |
  print("Guessing game")
  prompt = "Guess: "
  while (n := int(input(prompt))) != 7:
      prompt = "Too low\nHigher: " if n < 7 else "Too high\nLower: "
  print("Right")
students:
  same-screen-by-print:
    expect: full
    code: |
      print("Guessing game\nGuess: ", end="")
      while (n := int(input())) != 7:
          print("Too low\nHigher: " if n < 7 else "Too high\nLower: ", end="")
      print("Right")
  hints-swapped:
    expect: review
    code: |
      print("Guessing game")
      prompt = "Guess: "
      while (n := int(input(prompt))) != 7:
          prompt = "Too low\nHigher: " if n > 7 else "Too high\nLower: "
      print("Right")
  no-title:
    expect: zero
    code: |
      while int(input("Guess: ")) != 7: pass
      print("Right")
