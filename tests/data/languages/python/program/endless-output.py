import time
n = int(input())
for _ in range(10**6): print('x' * 1000)
print(2 * n)
