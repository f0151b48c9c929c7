"""`head.py COUNT FILE` prints a file's first lines.

It ends with status 2 if it does not get two arguments, and with 1 if the file is not there.
"""

import sys

if len(sys.argv) != 3:
    sys.exit(2)
try:
    with open(sys.argv[2]) as file:
        print("".join(file.readlines()[: int(sys.argv[1])]), end="")
except FileNotFoundError:
    sys.exit(1)
