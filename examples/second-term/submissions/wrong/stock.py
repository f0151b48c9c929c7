def missing(stock, wanted):
    return set(filter(lambda item: item not in stock, wanted))


def column_sums(shelves):
    return list(map(sum, zip(*shelves)))
