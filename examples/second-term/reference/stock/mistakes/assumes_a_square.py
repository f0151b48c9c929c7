# parts: column_sums
# en: A grid may have more columns than rows, or fewer.
# de: Ein Gitter kann mehr oder weniger Spalten als Zeilen haben.
def column_sums(shelves):
    return [sum(row[n] for row in shelves) for n in range(len(shelves))]
