import os, sys, time
def twice(n):
    import threading; threading.Thread(target=time.sleep, args=(9,)).start()
    return 2 * n
