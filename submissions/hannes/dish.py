# Hannes

def part_one(text):
    feld = [list(zeile) for zeile in text.split()]
    n = len(feld)
    bewegt = True
    while bewegt:
        bewegt = False
        for i in range(1, n):
            for j in range(n):
                if feld[i][j] == "O" and feld[i-1][j] == ".":
                    feld[i][j] = "."
                    feld[i-1][j] = "O"
                    bewegt = True
    gewicht = 0
    for i in range(n):
        for j in range(n):
            if feld[i][j] == "O":
                gewicht = gewicht + n - i
    return gewicht
