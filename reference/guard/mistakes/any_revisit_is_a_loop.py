# parts: part_two
# en: She may cross her own path and still leave. It is a loop only if she enters a cell again in the same direction.
# de: Sie kann ihren Weg kreuzen und die Karte trotzdem verlassen. Eine Schleife hast du erst, wenn sie ein Feld wieder in derselben Richtung betritt.
from solution import Map, part_one


def loops(area):
    seen = {area.start}
    for cell, _ in area.walk(area.start, area.up):
        if cell in seen:
            return True
        seen.add(cell)
    return False


def part_two(text):
    area = Map(text)
    count = 0
    for cell, sign in enumerate(area.cells):
        if sign == ".":
            area.cells[cell] = "#"
            count += loops(area)
            area.cells[cell] = "."
    return count
