"""List the moves of the Towers of Hanoi as pairs of pegs, by recursion."""


def moves(discs: int, start: str, goal: str, spare: str) -> list[tuple[str, str]]:
    if discs == 0:
        return []
    aside = moves(discs - 1, start, spare, goal)
    return [*aside, (start, goal), *moves(discs - 1, spare, goal, start)]
