# parts: part_one, part_two
# en: You blink once too few. Check where your loop or recursion starts and ends: range(1, 25) has only 24 numbers.
# de: Du blinzelst einmal zu wenig. Prüfe Anfang und Ende deiner Schleife oder Rekursion: range(1, 25) hat nur 24 Zahlen.
from solution import count


def part_one(text):
    return count(text, 24)


def part_two(text):
    return count(text, 74)
