# Tag 11, Ben

gemerkt = {}

def zaehle(stein, rest):
    if rest == 0:
        return 1
    if (stein, rest) in gemerkt:
        return gemerkt[(stein, rest)]
    s = str(stein)
    if stein == 0:
        ergebnis = zaehle(1, rest - 1)
    elif len(s) % 2 == 0:
        mitte = len(s) // 2
        ergebnis = zaehle(int(s[:mitte]), rest - 1) + zaehle(int(s[mitte:]), rest - 1)
    else:
        ergebnis = zaehle(stein * 2024, rest - 1)
    gemerkt[(stein, rest)] = ergebnis
    return ergebnis

def part_one(text):
    summe = 0
    for stein in text.split():
        summe = summe + zaehle(int(stein), 25)
    return summe

def part_two(text):
    summe = 0
    for stein in text.split():
        summe = summe + zaehle(int(stein), 75)
    return summe
