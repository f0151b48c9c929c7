import os, sys, time
def twice(n):
    [][n]
    return 2 * n
