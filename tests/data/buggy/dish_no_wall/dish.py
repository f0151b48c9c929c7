def part_one(text):
    rows = text.splitlines()
    total = 0
    for x in range(len(rows[0])):
        column = [row[x] for row in rows]
        for y in range(len(rows)):
            if column[y] == "O":
                wall = max(i for i in range(y) if column[i] == "#")
                rocks = column[wall + 1:y].count("O")
                total += len(rows) - (wall + 1 + rocks)
    return total
