import time
from collections import Counter
from pathlib import Path

start = time.time()
stones = Counter((Path(__file__).parent / "inputs" / "11.txt").read_text().split())

for blink in range(1, 76):
    new = Counter()
    for stone, count in stones.items():
        half = len(stone) // 2
        if stone == "0":
            new["1"] += count
        elif len(stone) % 2 == 0:
            new[stone[:half]] += count
            new[str(int(stone[half:]))] += count
        else:
            new[str(int(stone) * 2024)] += count
    stones = new
    if blink in (25, 75):
        print(sum(stones.values()), "stones after", blink, "blinks")

print(f"took {time.time() - start:.2f} s")
