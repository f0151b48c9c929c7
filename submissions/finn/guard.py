def part_one(text):
  m=text.split()
  p="".join(m).index("^")
  y=p//len(m[0])
  x=p%len(m[0])
  d=0
  n=1
  while True:
    a=y+[-1,0,1,0][d]
    b=x+[0,1,0,-1][d]
    if a<0 or b<0 or a>len(m)-1 or b>len(m[0])-1:
      return n
    if m[a][b]=="#":
      d=(d+1)%4
    else:
      y=a
      x=b
      n+=1
