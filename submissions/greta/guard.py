"""Advent of Code, day 6. By Greta."""


class Guard:
    def __init__(self, lines):
        self.lines = lines
        self.row = [i for i in range(len(lines)) if "^" in lines[i]][0]
        self.col = lines[self.row].find("^")
        self.down = -1
        self.right = 0

    def move(self, extra):
        """Returns False when she has left the map."""
        row = self.row + self.down
        col = self.col + self.right
        if row not in range(len(self.lines)) or col not in range(len(self.lines[0])):
            return False
        if self.lines[row][col] == "#" or (row, col) == extra:
            self.down, self.right = self.right, -self.down
        else:
            self.row = row
            self.col = col
        return True


def cells(lines):
    guard = Guard(lines)
    result = {(guard.row, guard.col)}
    while guard.move(None):
        result.add((guard.row, guard.col))
    return result


def part_one(text):
    return len(cells(text.splitlines()))


def part_two(text):
    lines = text.splitlines()
    answer = 0
    for cell in cells(lines):
        guard = Guard(lines)
        states = set()
        while guard.move(cell):
            state = (guard.row, guard.col, guard.down, guard.right)
            if state in states:
                answer += 1
                break
            states.add(state)
    return answer
