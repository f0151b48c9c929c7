def part_one(text):
    karte = text.splitlines()
    zeile, spalte = divmod(text.index("^"), len(karte[0]) + 1)
    richtungen = [[-1, 0], [0, 1], [1, 0], [0, -1]]
    r = 0
    besucht = set()
    for i in range(100000):
        besucht.add(str(zeile) + str(spalte))
        z = zeile + richtungen[r][0]
        s = spalte + richtungen[r][1]
        if z < 0 or s < 0 or z >= len(karte) or s >= len(karte[0]):
            break
        if karte[z][s] == "#":
            r = (r + 1) % 4
        else:
            zeile, spalte = z, s
    return len(besucht)
