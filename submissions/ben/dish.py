# Tag 14, Ben

def kippen(feld):
    for x in range(len(feld[0])):
        frei = 0   # hier landet der nächste Stein
        for y in range(len(feld)):
            if feld[y][x] == "#":
                frei = y + 1
            elif feld[y][x] == "O":
                feld[y][x] = "."
                feld[frei][x] = "O"
                frei = frei + 1

def runde(feld):
    for i in range(4):
        kippen(feld)
        feld = [list(z) for z in zip(*feld[::-1])]   # dreht nach rechts
    return feld

def last(feld):
    summe = 0
    for y in range(len(feld)):
        summe = summe + feld[y].count("O") * (len(feld) - y)
    return summe

def part_one(text):
    feld = [list(z) for z in text.split()]
    kippen(feld)
    return last(feld)

def part_two(text):
    feld = [list(z) for z in text.split()]
    gesehen = {}
    nummer = 0
    while str(feld) not in gesehen:
        gesehen[str(feld)] = nummer
        feld = runde(feld)
        nummer = nummer + 1
    periode = nummer - gesehen[str(feld)]
    for i in range((1000000000 - nummer) % periode):
        feld = runde(feld)
    return last(feld)
