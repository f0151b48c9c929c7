import os, sys, time
def twice(n):
    for _ in range(2000): print('x' * 10_000)
    return 2 * n
