# parts: collatz
# en: The sequence ends once it has reached 1.
# de: Die Folge endet, sobald sie 1 erreicht hat.
def collatz(number):
    if number < 1:
        raise ValueError(f"{number} is not positive")
    while True:
        yield number
        number = 3 * number + 1 if number % 2 else number // 2
