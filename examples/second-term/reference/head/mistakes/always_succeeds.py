# en: A program that fails must say so by its exit status. Use `sys.exit(1)`.
# de: Ein Programm, das scheitert, muss das am Exit-Status zeigen. Verwende `sys.exit(1)`.
import sys

try:
    print("".join(open(sys.argv[2]).readlines()[: int(sys.argv[1])]), end="")
except (IndexError, OSError):
    print("cannot read the file", file=sys.stderr)
