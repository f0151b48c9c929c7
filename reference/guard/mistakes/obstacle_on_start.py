# parts: part_two
# en: You also try an obstacle on the cell where she starts. Leave that cell out.
# de: Du probierst auch auf ihrem Startfeld ein Hindernis aus. Lass dieses Feld aus.
from solution import Map, part_one


def loops(area, obstacle, cell, step):
    before, area.cells[obstacle] = area.cells[obstacle], "#"
    seen = set()
    try:
        for state in area.walk(cell, step):
            if state in seen:
                return True
            seen.add(state)
        return False
    finally:
        area.cells[obstacle] = before


def part_two(text):
    area = Map(text)
    return sum(loops(area, cell, area.start, area.up) for cell in area.first_steps())
