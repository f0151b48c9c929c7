def pair_with_sum(items, target):
    if target % 2 == 0 and target // 2 in items:
        return items.index(target // 2), items.index(target // 2)
    for i in range(len(items)):
        if target - items[i] in items:
            return i, items.index(target - items[i])
