datei = open("input.txt")
feld = [list(zeile) for zeile in datei.read().split()]

for y in range(1, len(feld)):
    for x in range(len(feld[y])):
        if feld[y][x] == "O" and feld[y - 1][x] == ".":
            feld[y - 1][x] = "O"
            feld[y][x] = "."

last = 0
for y in range(len(feld)):
    last += feld[y].count("O") * (len(feld) - y)
print("Teil 1:", last)
