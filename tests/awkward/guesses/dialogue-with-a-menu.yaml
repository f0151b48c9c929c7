parts:
  - id: output
    program: true
    groups: [{id: shown, visible: true, cases: [{input: "1\n50\n2\n0"}, {input: "2\n1\n7\n1\n8\n2\n2\n0"}, {input: "0"}]}]
solution: |
  balance = 0
  while (choice := input("1) Pay in\n2) Show\n0) Quit\nChoice: ")) != "0":
      if choice == "1":
          balance += int(input("Amount: "))
      else:
          print("Balance:", balance)
  print("Bye")
students:
  own-printed-menu:
    expect: full
    code: |
      balance = 0
      while True:
          print("\n--- Bank ---\n[1] deposit\n[2] balance\n[0] leave")
          choice = input()
          if choice == "0": break
          if choice == "1":
              print("The amount")
              balance += int(input())
          else: print("Balance:", balance)
      print("Bye")
  always-shows-the-balance:
    expect: loses
    code: |
      balance = 0
      while (choice := input("1) Pay in\n2) Show\n0) Quit\nChoice: ")) != "0":
          if choice == "1": balance += int(input("Amount: "))
          print("Balance:", balance)
      print("Bye")
