def part_one(text):
    grid = [list(line) for line in text.splitlines()]
    n = len(grid)
    total = 0
    for i in range(n):
        for j in range(n):
            if grid[i][j] == "O":
                k = i
                while k > 0 and grid[k - 1][j] == ".":
                    k -= 1
                grid[i][j] = "."
                grid[k][j] = "O"
                total += n - k
    return total
