import grid_tools


def tilt(grid):
    stop = [0] * len(grid[0])
    for y, row in enumerate(grid):
        for x, symbol in enumerate(row):
            if symbol == "O":
                row[x] = "."
                grid[stop[x]][x] = "O"
                stop[x] += 1
            elif symbol == "#":
                stop[x] = y + 1


def weight(grid):
    total = 0
    for y, row in enumerate(grid):
        total += row.count("O") * (len(grid) - y)
    return total


def part_one(text):
    grid = grid_tools.make_grid(text)
    tilt(grid)
    return weight(grid)


def part_two(text):
    grid = grid_tools.make_grid(text)
    seen = {}
    weights = []
    for i in range(1000):
        for side in range(4):
            tilt(grid)
            grid = grid_tools.turn_clockwise(grid)
        key = "".join("".join(row) for row in grid)
        print(i, weight(grid))
        if key in seen:
            first = seen[key]
            print("repeats!", first, i)
            return weights[first + (1000000000 - first) % (i - first)]
        seen[key] = i
        weights.append(weight(grid))
