# parts: part_one
# en: You count her steps. A cell that she crosses more than once counts only once.
# de: Du zählst ihre Schritte. Ein Feld, das sie mehrmals betritt, zählt nur einmal.
from solution import Map, part_two


def part_one(text):
    area = Map(text)
    return 1 + len(list(area.walk(area.start, area.up)))


def part_one__without_the_start(text):
    return part_one(text) - 1
