# en: A program that fails must say so by its exit status. Give `sys.exit` the status that the task names.
# de: Ein Programm, das scheitert, muss das am Exit-Status zeigen. Gib `sys.exit` den Status, den die Aufgabe nennt.
import sys

try:
    print("".join(open(sys.argv[2]).readlines()[: int(sys.argv[1])]), end="")
except (IndexError, OSError):
    print("cannot read the file", file=sys.stderr)
