import time
n = int(input())
kept = [b'x' * 1_000_000 + bytes([i % 256]) for i in range(1500)]
print(2 * n)
