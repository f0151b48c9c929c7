import os, sys, time
def twice(n):
    n += 1
    return 2 * n
