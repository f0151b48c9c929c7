import os, sys, time
def twice(n):
    open('seen', 'x').close()
    return 2 * n
