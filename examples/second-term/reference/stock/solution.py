def missing(stock, wanted):
    """Returns the set of wanted items of which the stock has none."""
    return {item for item in wanted if stock.get(item, 0) == 0}


def column_sums(shelves):
    """Returns the sum of each column of a grid."""
    return [sum(column) for column in zip(*shelves, strict=True)]
