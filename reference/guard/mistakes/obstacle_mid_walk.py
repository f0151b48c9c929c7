# parts: part_two
# en: The new obstacle is there from the beginning. If you put it on a cell that she has already crossed, she would never have got to where she is now.
# de: Das neue Hindernis steht von Anfang an da. Setzt du es auf ein Feld, das sie schon betreten hat, wäre sie gar nicht bis hierher gekommen.
from solution import Map, part_one


def loops(area, obstacle, cell, step):
    before, area.cells[obstacle] = area.cells[obstacle], "#"
    seen = set()
    try:
        if all(area.cells[cell + side] == "#" for side in area.turn):
            return True
        for state in area.walk(cell, step):
            if state in seen:
                return True
            seen.add(state)
        return False
    finally:
        area.cells[obstacle] = before


def part_two(text):
    area = Map(text)
    found = set()
    for cell, step in list(area.walk(area.start, area.up)):
        if cell != area.start and loops(area, cell, cell - step, step):
            found.add(cell)
    return len(found)


def part_two__counts_each_time(text):
    area = Map(text)
    walk = list(area.walk(area.start, area.up))
    return sum(cell != area.start and loops(area, cell, cell - step, step) for cell, step in walk)
