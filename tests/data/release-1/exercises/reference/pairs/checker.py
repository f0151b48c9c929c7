def is_pair(items: list[int], target: int, expected: object, got: object) -> bool:
    """`got` is whatever the student returned, so its form is checked first."""
    if not isinstance(got, list | tuple) or len(got) != 2 or got[0] == got[1]:
        return False
    in_range = all(type(place) is int and 0 <= place < len(items) for place in got)
    return in_range and items[got[0]] + items[got[1]] == target
