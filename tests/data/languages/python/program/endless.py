import time
n = int(input())
while time.process_time() < 20: pass
print(2 * n)
