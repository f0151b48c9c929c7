import time
n = int(input())
open('seen', 'x').close()
print(2 * n)
