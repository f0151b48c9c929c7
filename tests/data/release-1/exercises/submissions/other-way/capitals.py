print("Which country?")
wanted = input()
with open("capitals.txt") as file:
    found = [line.split(";")[1] for line in file if line.startswith(wanted + ";")]
print(found[0] if found else "unknown")
