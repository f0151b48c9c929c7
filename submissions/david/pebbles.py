def blinkOnce(stones):
    newStones = []
    for s in stones:
        if s == 0:
            newStones.append(1)
        elif len(str(s)) % 2 == 0:
            half = int(len(str(s)) / 2)
            newStones.append(int(str(s)[:half]))
            newStones.append(int(str(s)[half:]))
        else:
            newStones.append(s * 2024)
    return newStones

def part_one(text):
    stones = list(map(int, text.split()))
    for i in range(25):
        stones = blinkOnce(stones)
    return len(stones)

def part_two(text):
    # same as part 1, should work but takes ages
    stones = list(map(int, text.split()))
    for i in range(75):
        stones = blinkOnce(stones)
        if len(stones) > 50000:
            break  # or my laptop freezes
    return len(stones)
