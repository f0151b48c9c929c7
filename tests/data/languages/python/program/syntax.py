import time
n = int(input())
n n
print(2 * n)
