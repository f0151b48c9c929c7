import os, sys, time
def twice(n):
    twice.calls = getattr(twice, 'calls', 0) + 1; assert twice.calls == 1
    return 2 * n
