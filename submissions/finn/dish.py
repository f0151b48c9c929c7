def hoch(g):
  for x in range(len(g[0])):
    for y in range(len(g)):
      if g[y][x]=="O":
        k=y
        while k>0 and g[k-1][x]==".":
          g[k-1][x]="O"
          g[k][x]="."
          k-=1

def part_one(text):
  g=[list(z) for z in text.split("\n")]
  hoch(g)
  s=0
  for y in range(len(g)):
    s+=g[y].count("O")*(len(g)-y)
  return s

def part_two(text):
  return part_one(text) # kommt noch
