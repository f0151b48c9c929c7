# parts: lookup
# en: Names can hold spaces. Split only at the semicolon.
# de: Namen können Leerzeichen enthalten. Trenne nur am Semikolon.
capitals = {}
for line in open("capitals.txt"):
    words = line.replace(";", " ").split()
    capitals[words[0]] = words[1]
print(capitals.get(input(), "unknown"))
