def sort_in_place(items: list[int]) -> None:
    for end in range(1, len(items)):
        while end and items[end - 1] > items[end]:
            items[end - 1], items[end] = items[end], items[end - 1]
            end -= 1


def second_largest(items: list[int]) -> int:
    return sorted(items, reverse=True)[1]
