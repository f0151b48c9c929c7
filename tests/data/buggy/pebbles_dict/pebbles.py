def blink(text, times):
    stones = {int(word): 1 for word in text.split()}
    for _ in range(times):
        after = {}
        for stone, amount in stones.items():
            size = len(str(stone))
            if stone == 0:
                results = [1]
            elif size % 2 == 0:
                results = divmod(stone, 10 ** (size // 2))
            else:
                results = [stone * 2024]
            for result in results:
                after[result] = after.get(result, 0) + amount
        stones = after
    return sum(stones.values())


def part_one(text):
    return blink(text, 25)


def part_two(text):
    return blink(text, 75)
