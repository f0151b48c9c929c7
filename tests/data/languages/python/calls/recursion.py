import os, sys, time
def twice(n):
    twice(n)
    return 2 * n
