import os, sys, time
def twice(n):
    for _ in range(10**6): print('x' * 1000)
    return 2 * n
