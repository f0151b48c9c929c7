# parts: part_two
# en: After 75 blinks the list would hold trillions of stones. You need only their number: remember it for each stone and number of blinks.
# de: Nach 75-mal Blinzeln hätte die Liste Billionen Steine. Du brauchst nur ihre Anzahl: Merke sie dir für jedes Paar aus Stein und restlichen Schritten.
from solution import change, part_one


def part_two(text):
    stones = [int(stone) for stone in text.split()]
    for _ in range(75):
        stones = [new for stone in stones for new in change(stone)]
        if len(stones) > 50_000_000:  # Ends even where no limit is enforced.
            raise MemoryError
    return len(stones)
