# Hannes
# geht beim Beispiel, bei der großen Karte manchmal nicht ??

def part_one(text):
    karte = text.split()
    for i in range(len(karte)):
        if "^" in karte[i]:
            zeile = i
            spalte = karte[i].find("^")
    dz = -1
    ds = 0
    felder = {(zeile, spalte)}
    for i in range(20000):
        try:
            vorne = karte[zeile + dz][spalte + ds]
        except:
            break   # raus aus der Karte
        if vorne == "#":
            dz, ds = ds, -dz
        else:
            zeile = zeile + dz
            spalte = spalte + ds
            felder.add((zeile, spalte))
    return len(felder)
