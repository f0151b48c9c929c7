parts:
  - id: main
    program: true
    writes: [out.txt]
    groups:
      - id: cases
        cases: [{input: "3", files: {in.txt: Jörg}}, {input: "7", files: {in.txt: Änne}}]
solution: |
  month = int(input("Month: "))
  print(f"1.{month}.")
  open("out.txt", "w").write(open("in.txt").read().upper())
students:
  windows-date:
    expect: full
    code: |
      from datetime import date
      print(date(2024, int(input()), 1).strftime("%#d.%#m."))
      open("out.txt", "w").write(open("in.txt").read().upper())
  waits-first:
    expect: review
    says: only waits for Enter
    code: |
      input("Press Enter to start")
      print(f"1.{input()}.")
      open("out.txt", "w").write(open("in.txt").read().upper())
  wrong-and-waits:
    expect: zero
    code: |
      print(f"{input()}.1.")
      open("out.txt", "w").write(open("in.txt").read().upper())
      input("Press Enter to exit")
  writes-after-asking-again:
    expect: review
    says: if Enter is pressed
    code: |
      print(f"1.{input()}.")
      if input("Again? ") == "y":
          print(f"1.{input()}.")
      open("out.txt", "w").write(open("in.txt").read().upper())
  value-of-a-cell:
    expect: review
    says: end of a cell
    code: |
      # In[1]:
      with open("out.txt", "w") as file:
          file.write(open("in.txt").read().upper())
      f"1.{input()}."
  failing-cell:
    expect: review
    code: |
      # In[2]:
      print(month)
      # In[1]:
      month = input()
      print(f"1.{month}.")
      with open("out.txt", "w") as file:
          file.write(open("in.txt").read().upper())
  reads-as-windows-saves:
    expect: review
    says: encoding of its own choice
    code: |
      print(f"1.{input()}.")
      open("out.txt", "w").write(open("in.txt", encoding="latin-1").read().upper())
  own-file-left-at-home:
    expect: zero
    says: hand it in too
    code: |
      try:
          days = open("days.txt").read().split()
      except OSError:
          days = ["?"]
      print(f"{days[0]}.{input()}.")
      open("out.txt", "w").write(open("in.txt").read().upper())
