out = open("numbered.txt", "w")
for number, line in enumerate(open("poem.txt")):
    out.write(f"{number}: {line}")
