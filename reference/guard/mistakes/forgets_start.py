# parts: part_one
# en: The cell on which she starts counts too, even if she never comes back to it.
# de: Zähle auch das Startfeld mit, selbst wenn sie nie dorthin zurückkehrt.
from solution import Map, part_two


def part_one(text):
    area = Map(text)
    return len({cell for cell, _ in area.walk(area.start, area.up)})


def part_one__even_if_she_returns(text):
    return len(Map(text).first_steps()) - 1
