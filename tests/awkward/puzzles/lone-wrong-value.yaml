# Both parts' answers are of one size, so the size does not tell which part a wrong value is for.
sample: dish
students:
  function:
    expect: loses
    code: |
      def part_one(text):
          rows, load = text.split(), 0
          for column in zip(*rows):
              free = 0
              for place, cell in enumerate(column):
                  if cell == "#":
                      free = place + 1
                  if cell == "O":
                      load += len(rows) - 1 - free
                      free += 1
          return load
  script:
    expect: review
    code: |
      rows, load = open("input.txt").read().split(), 0
      for column in zip(*rows):
          free = 0
          for place, cell in enumerate(column):
              if cell == "#":
                  free = place + 1
              if cell == "O":
                  load += len(rows) - 1 - free
                  free += 1
      print("The result is", load)
