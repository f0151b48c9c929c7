c={}
def f(s,n):
  if n==0: return 1
  if s in c: return c[s]
  t=str(s)
  if s==0: r=f(1,n-1)
  elif len(t)%2==0: r=f(int(t[:len(t)//2]),n-1)+f(int(t[len(t)//2:]),n-1)
  else: r=f(s*2024,n-1)
  c[s]=r
  return r

def part_one(text):
  l=[(int(x),1) for x in text.split()]
  for i in range(25):
    neu={}
    for s,k in l:
      t=str(s)
      if s==0: r=[1]
      elif len(t)%2==0: r=[int(t[:len(t)//2]),int(t[len(t)//2:])]
      else: r=[s*2024]
      for x in r: neu[x]=neu.get(x,0)+k
    l=neu.items()
  return sum(k for s,k in l)

def part_two(text):
  return sum(f(int(x),75) for x in text.split())
