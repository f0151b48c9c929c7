import os, sys, time
def twice(n):
    input()
    return 2 * n
