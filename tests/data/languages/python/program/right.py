import time
n = int(input())

print(2 * n)
