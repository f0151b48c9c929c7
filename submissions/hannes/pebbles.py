# Hannes

def part_one(text):
    steine = text.split()
    for i in range(1, 25):
        neu = []
        for stein in steine:
            if stein == "0":
                neu.append("1")
            elif len(stein) % 2 == 0:
                neu.append(stein[:len(stein)//2])
                neu.append(str(int(stein[len(stein)//2:])))
            else:
                neu.append(str(int(stein) * 2024))
        steine = neu
    print("Anzahl Steine:", len(steine))
    return len(steine)
