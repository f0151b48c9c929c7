# parts: part_two
# en: She may cross her own path and still leave. It is a loop only if she enters a cell again in the same direction.
# de: Sie kann ihren Weg kreuzen und die Karte trotzdem verlassen. Eine Schleife hast du erst, wenn sie ein Feld wieder in derselben Richtung betritt.
from solution import Map, part_one


def loops(area, seen):
    for cell, _ in area.walk(area.start, area.up):
        if cell in seen:
            return True
        seen.add(cell)
    return False


def count(area, cells, seen):
    found = 0
    for cell in cells:
        if area.cells[cell] == ".":
            area.cells[cell] = "#"
            found += loops(area, set(seen))
            area.cells[cell] = "."
    return found


def part_two(text):
    area = Map(text)
    return count(area, range(len(area.cells)), [area.start])


def part_two__start_unmarked(text):
    area = Map(text)
    return count(area, range(len(area.cells)), [])


def part_two__along_the_path(text):
    area = Map(text)
    return count(area, area.first_steps(), [area.start])
