"""Copy poem.txt to numbered.txt, with "1: " and so on before its lines."""

with open("poem.txt") as poem, open("numbered.txt", "w") as numbered:
    numbered.writelines(f"{number}: {line}" for number, line in enumerate(poem, 1))
