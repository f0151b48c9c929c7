def pair_with_sum(items: list[int], target: int) -> list[int]:
    seen: dict[int, int] = {}
    for place, item in enumerate(items):
        if target - item in seen:
            return [place, seen[target - item]]
        seen[item] = place
    return []
