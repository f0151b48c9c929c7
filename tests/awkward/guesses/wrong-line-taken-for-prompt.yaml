parts: [{id: output, program: true, groups: [{id: cases, visible: true, cases: [{input: "4\n-1\n5\n0"}, {input: "7\n0"}]}]}]
solution: |
  total = 0
  while (n := int(input("Number: "))) != 0:
      if n < 0:
          print("Ignored")
      else:
          total += n
  print(total)
students:
  complains-every-time:
    expect: loses
    code: |
      total = 0
      while (n := int(input())) != 0:
          print("Ignored")
          if n > 0:
              total += n
      print(total)
  own-prompt:
    expect: full
    code: |
      total = 0
      while True:
          print("Next number, please:")
          n = int(input())
          if n == 0:
              break
          if n < 0:
              print("Ignored")
          else:
              total += n
      print(total)
