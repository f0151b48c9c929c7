import os, sys, time
def twice(n):
    import tempfile; tempfile.TemporaryFile().write(b'x')
    return 2 * n
