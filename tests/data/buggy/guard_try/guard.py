with open("input.txt") as f:
    grid = [line.strip() for line in f]

for n, line in enumerate(grid):
    if "^" in line:
        row, col = n, line.index("^")

moves = [(-1, 0), (0, 1), (1, 0), (0, -1)]
facing = 0
visited = {(row, col)}
try:
    for step in range(50000):
        dr, dc = moves[facing]
        if grid[row + dr][col + dc] == "#":
            facing = (facing + 1) % 4
        else:
            row, col = row + dr, col + dc
            visited.add((row, col))
except IndexError:
    pass
print("Part 1:", len(visited))
