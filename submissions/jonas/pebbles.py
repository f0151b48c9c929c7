# war krank, habe nur angefangen

def part_one(text):
    steine = text.split()
    for stein in steine:
        if stein == 0:
            stein = 1
        else:
            stein = stein * 2024
    return anzahl

def part_two(text):
    pass
