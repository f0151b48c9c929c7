def part_one(text):
    columns = ["".join(c) for c in zip(*text.split())]
    load = 0
    for column in columns:
        cells = list(column)
        for repeat in range(10):
            for i in range(1, len(cells)):
                if cells[i] == "O" and cells[i - 1] == ".":
                    cells[i - 1], cells[i] = "O", "."
        for i in range(len(cells)):
            if cells[i] == "O":
                load += len(cells) - i
    return load
