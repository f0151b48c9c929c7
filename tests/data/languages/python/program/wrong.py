import time
n = int(input())
n += 1
print(2 * n)
