"""The taught method: a new list at each blink; for part 2, recursion with a memo."""


def blink(stones: list[int]) -> list[int]:
    result = []
    for stone in stones:
        digits = str(stone)
        if stone == 0:
            result.append(1)
        elif len(digits) % 2 == 0:
            middle = len(digits) // 2
            result.append(int(digits[:middle]))
            result.append(int(digits[middle:]))
        else:
            result.append(stone * 2024)
    return result


def descendants(stone: int, blinks: int, memo: dict[tuple[int, int], int]) -> int:
    if blinks == 0:
        return 1
    if (stone, blinks) not in memo:
        total = 0
        for new in blink([stone]):
            total += descendants(new, blinks - 1, memo)
        memo[stone, blinks] = total
    return memo[stone, blinks]


def part_one(text: str) -> int:
    stones = [int(word) for word in text.split()]
    for _ in range(25):
        stones = blink(stones)
    return len(stones)


def part_two(text: str) -> int:
    memo: dict[tuple[int, int], int] = {}
    return sum(descendants(int(word), 75, memo) for word in text.split())
