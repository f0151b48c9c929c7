parts:
  - id: part_one
    groups: &groups [{id: examples, visible: true, cases: [{input: "3 14 20"}, {input: "5 60 7 11"}]}]
  - {id: part_two, groups: *groups}
solution: |
  def part_one(text):
      return sum(map(int, text.split()))

  def part_two(text):
      return sum(int(word) ** 2 for word in text.split())
students:
  notebook:
    expect: full
    code: |
      # In[1]:
      numbers = [int(word) for word in open("input.txt").read().split()]
      print(sum(numbers))
      # In[2]:
      sum(n * n for n in numbers)
  trace-fits-only-a-longer-input:
    expect: review
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print(numbers[3])
      print("Part 1:", sum(numbers))
      print("Part 2:", sum(n * n for n in numbers))
  answer-fits-only-a-longer-input:
    expect: loses
    code: |
      numbers = [int(word) for word in open("input.txt").read().split()]
      print("Part 1:", sum(numbers))
      print("Part 2:", sum(numbers[n] ** 2 for n in range(4)))
