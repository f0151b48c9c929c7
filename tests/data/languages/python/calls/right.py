import os, sys, time
def twice(n):
    print('hel' + 'lo ä')
    return 2 * n
