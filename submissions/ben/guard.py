# Tag 6, Ben
# Richtung: 0 = hoch, 1 = rechts, 2 = runter, 3 = links

def einlesen(text):
    karte = []
    for zeile in text.strip().split("\n"):
        karte.append(list(zeile))
    return karte

def laufen(karte):
    for i in range(len(karte)):
        if "^" in karte[i]:
            y = i
            x = karte[i].index("^")
    richtung = 0
    gedreht = set()
    while True:
        karte[y][x] = "X"
        neu_x = x
        neu_y = y
        if richtung == 0:
            neu_y = y - 1
        elif richtung == 1:
            neu_x = x + 1
        elif richtung == 2:
            neu_y = y + 1
        else:
            neu_x = x - 1
        if neu_x < 0 or neu_y < 0 or neu_y >= len(karte) or neu_x >= len(karte[0]):
            return "draußen"
        if karte[neu_y][neu_x] == "#":
            if (x, y, richtung) in gedreht:
                return "schleife"
            gedreht.add((x, y, richtung))
            richtung = (richtung + 1) % 4
        else:
            x = neu_x
            y = neu_y

def part_one(text):
    karte = einlesen(text)
    laufen(karte)
    anzahl = 0
    for zeile in karte:
        anzahl = anzahl + zeile.count("X")
    return anzahl

def part_two(text):
    original = einlesen(text)
    anzahl = 0
    for y in range(len(original)):
        for x in range(len(original[0])):
            if original[y][x] == ".":
                karte = einlesen(text)   # immer eine frische Karte!!
                karte[y][x] = "#"
                if laufen(karte) == "schleife":
                    anzahl = anzahl + 1
    return anzahl

print(part_one(open("input.txt").read()))
