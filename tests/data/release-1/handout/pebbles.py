# pebbles. Die Aufgabe steht in tasks/pebbles.html.


def part_one(text):
    raise NotImplementedError


def part_two(text):
    raise NotImplementedError
