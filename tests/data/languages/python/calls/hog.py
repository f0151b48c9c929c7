import os, sys, time
def twice(n):
    kept = [b'x' * 1_000_000 + bytes([i % 256]) for i in range(1500)]
    return 2 * n
