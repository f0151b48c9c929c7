def missing(stock, wanted):
    return set(filter(lambda item: not stock.get(item), wanted))


def column_sums(shelves):
    return list(map(sum, zip(*shelves)))
