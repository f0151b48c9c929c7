# parts: moves
# en: With no discs there is no move.
# de: Ohne Scheiben gibt es keinen Zug.
def moves(discs, start, goal, spare):
    if discs <= 1:
        return [(start, goal)]
    return moves(discs - 1, start, spare, goal) + [(start, goal)] + moves(discs - 1, spare, goal, start)
