import os, sys, time
def twice(n):
    assert 'seen' not in os.environ; os.environ['seen'] = '1'
    return 2 * n
