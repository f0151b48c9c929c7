# parts: part_two
# en: The number of stones does not fit into 32 bits. Count with long in Java, and with plain int in Python.
# de: Die Anzahl der Steine passt nicht in 32 Bit. Zähle in Java mit long und in Python mit dem normalen int.
from solution import count, part_one


def part_two(text):
    return (count(text, 75) + 2**31) % 2**32 - 2**31


def part_two__sums_in_64_bits(text):
    return sum(part_two(stone) for stone in text.split())
