import os, sys, time
def twice(n):
    while time.process_time() < 20: pass
    return 2 * n
