# parts: part_one, part_two
# en: The platform need not be square. Keep the number of rows and the number of columns apart.
# de: Die Plattform muss nicht quadratisch sein. Unterscheide die Anzahl der Zeilen und die der Spalten.
import solution


def square(text):
    rows = text.split()
    size = len(rows)
    return "\n".join("".join(row[col] for col in range(size)) for row in rows)


def part_one(text):
    return solution.part_one(square(text))


def part_two(text):
    return solution.part_two(square(text))


def by_width(text):
    rows = text.split()
    return "\n".join(rows[row] for row in range(len(rows[0])))


def part_one__by_width(text):
    return solution.part_one(by_width(text))


def part_two__by_width(text):
    return solution.part_two(by_width(text))
