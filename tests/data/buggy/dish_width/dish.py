def part_one(text):
    lines = text.split()
    result = 0
    for column in zip(*lines):
        weight = len(lines[0])
        for i, ch in enumerate(column):
            if ch == "O":
                result += weight
                weight -= 1
            elif ch == "#":
                weight = len(lines[0]) - i - 1
    return result
