import argparse
import sys

parser = argparse.ArgumentParser()
parser.add_argument("count", type=int)
parser.add_argument("file")
args = parser.parse_args()
try:
    lines = open(args.file).read().splitlines()
except OSError:
    sys.exit(f"cannot read {args.file}")
for line in lines[: args.count]:
    print(line)
