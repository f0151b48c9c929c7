capitals = {}
for line in open("capitals.txt"):
    words = line.replace(";", " ").split()
    capitals[words[0]] = words[1]
print(capitals.get(input(), "unknown"))
