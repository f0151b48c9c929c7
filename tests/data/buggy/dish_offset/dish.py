import re


def runde(zeilen):
    for _ in range(4):
        spalten = "\n".join("".join(s) for s in zip(*zeilen[::-1]))
        zeilen = re.sub(r"O[O.]+", lambda m: "".join(sorted(m[0])), spalten).split()
    return zeilen


def part_two(text):
    zeilen = text.split()
    liste = []
    for _ in range(1000):
        if zeilen in liste:
            break
        liste.append(zeilen)
        zeilen = runde(zeilen)
    kreis = liste[liste.index(zeilen):]
    ende = kreis[1000000000 % len(kreis)]
    return sum((len(ende) - y) * z.count("O") for y, z in enumerate(ende))
