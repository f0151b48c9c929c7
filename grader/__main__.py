import os
import sys

from grader import __path__ as _own_folder

# `python -m` looks in the current folder first, where a student's `queue.py` may lie.
if sys.path[0] == os.getcwd() != os.path.dirname(_own_folder[0]):
    del sys.path[0]

from grader.cli import main

main()
