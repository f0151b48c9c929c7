# parts: median
# en: Sort the numbers before you look for the middle.
# de: Sortiere die Zahlen, bevor du die Mitte suchst.


def median(numbers):
    return (numbers[(len(numbers) - 1) // 2] + numbers[len(numbers) // 2]) / 2
