"""Read a country, and print its capital from capitals.txt, or "unknown"."""

with open("capitals.txt") as file:
    capitals = dict(line.strip().split(";") for line in file)
print(capitals.get(input(), "unknown"))
