# parts: part_two
# en: How many stones a stone turns into also depends on the blinks that are left. Use both as the key of your memo.
# de: Wie viele Steine aus einem Stein werden, hängt auch davon ab, wie oft noch geblinzelt wird. Nimm beides als Schlüssel für deinen Zwischenspeicher.
from solution import change, part_one


def count(stone, blinks, memo):
    if blinks == 0:
        return 1
    if stone not in memo:
        memo[stone] = sum(count(new, blinks - 1, memo) for new in change(stone))
    return memo[stone]


def part_two(text):
    memo = {}
    return sum(count(int(stone), 75, memo) for stone in text.split())


def part_two__new_memo_a_stone(text):
    return sum(count(int(stone), 75, {}) for stone in text.split())
