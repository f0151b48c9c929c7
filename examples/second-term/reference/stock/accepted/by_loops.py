def missing(stock, wanted):
    return wanted - {item for item, count in stock.items() if count > 0}


def column_sums(shelves):
    return [sum(row[n] for row in shelves) for n in range(len(shelves[0]))]
