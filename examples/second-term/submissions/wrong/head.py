import os
import sys

if len(sys.argv) == 3 and os.path.exists(sys.argv[2]):
    for line in open(sys.argv[2]).readlines()[: int(sys.argv[1])]:
        print(line, end="")
