# parts: lines
# en: Line numbers start at 1.
# de: Zeilennummern beginnen bei 1.
out = open("numbered.txt", "w")
for number, line in enumerate(open("poem.txt")):
    out.write(f"{number}: {line}")
