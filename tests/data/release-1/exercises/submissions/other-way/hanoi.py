def moves(discs: int, start: str, goal: str, spare: str) -> list[tuple[str, str]]:
    made = []

    def move(count: int, source: str, target: str, other: str) -> None:
        if count:
            move(count - 1, source, other, target)
            made.append((source, target))
            move(count - 1, other, target, source)

    move(discs, start, goal, spare)
    return made
