def zaehle(stein, rest, speicher):
    if rest == 0:
        return 1
    if stein in speicher:
        return speicher[stein]
    s = str(stein)
    if stein == 0:
        wert = zaehle(1, rest - 1, speicher)
    elif len(s) % 2 == 0:
        m = len(s) // 2
        wert = zaehle(int(s[:m]), rest - 1, speicher) + zaehle(int(s[m:]), rest - 1, speicher)
    else:
        wert = zaehle(stein * 2024, rest - 1, speicher)
    speicher[stein] = wert
    return wert


def part_two(text):
    speicher = {}
    summe = 0
    for wort in text.split():
        summe += zaehle(int(wort), 75, speicher)
    return summe
