def second_largest(items):
    items.sort()
    return items[-2]
