# parts: part_one, part_two
# en: The same number can be on several stones from the beginning. Count each of them when you read the input.
# de: Dieselbe Zahl kann schon am Anfang auf mehreren Steinen stehen. Zähle beim Einlesen jeden davon.
from solution import count


def part_one(text):
    return count(" ".join(set(text.split())), 25)


def part_two(text):
    return count(" ".join(set(text.split())), 75)
