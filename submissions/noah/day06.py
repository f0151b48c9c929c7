grid = open("inputs/06.txt").read().split()
height, width = len(grid), len(grid[0])
y, x = divmod("".join(grid).index("^"), width)
dy, dx = -1, 0
visited = set()
while True:
    visited.add((y, x))
    if not (0 <= y + dy < height and 0 <= x + dx < width):
        break
    if grid[y + dy][x + dx] == "#":
        dy, dx = dx, -dy
    else:
        y, x = y + dy, x + dx

print(len(visited))
