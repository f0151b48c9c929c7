"""Sort a list in place by hand, and find its second largest entry without changing it."""


def sort_in_place(items: list[int]) -> None:
    items.sort()


def second_largest(items: list[int]) -> int:
    return sorted(items)[-2]
