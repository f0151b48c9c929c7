# parts: part_two
# en: The new obstacle is there from the beginning. If you put it on a cell that she has already crossed, she would never have got to where she is now.
# de: Das neue Hindernis steht von Anfang an da. Setzt du es auf ein Feld, das sie schon betreten hat, wäre sie gar nicht bis hierher gekommen.
from solution import OUTSIDE, Map, part_one


def loops(area, obstacle, cell, step):
    turns = set()
    while area.cells[cell + step] != OUTSIDE:
        if area.cells[cell + step] != "#" and cell + step != obstacle:
            cell += step
        elif (cell, step) in turns:
            return True
        else:
            turns.add((cell, step))
            step = area.turn[step]
    return False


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
