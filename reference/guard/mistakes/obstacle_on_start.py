# parts: part_two
# en: You also try an obstacle on the cell where she starts. Leave that cell out.
# de: Du probierst auch auf ihrem Startfeld ein Hindernis aus. Lass dieses Feld aus.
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
    return sum(loops(area, cell, area.start, area.up) for cell in area.first_steps())
