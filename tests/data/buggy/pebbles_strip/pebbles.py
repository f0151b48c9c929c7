def part_one(text):
    row = list(map(int, text.split()))
    for _ in range(25):
        next_row = []
        for number in row:
            digits = str(number)
            if number == 0:
                next_row.append(1)
            elif len(digits) % 2 == 1:
                next_row.append(number * 2024)
            else:
                left = digits[:len(digits) // 2]
                right = digits[len(digits) // 2:].lstrip("0")
                next_row.append(int(left))
                next_row.append(int(right))
        row = next_row
    return len(row)
