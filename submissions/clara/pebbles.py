def after(text, blinks):
    stones = {int(word): 1 for word in text.split()}
    for i in range(blinks):
        new = {}
        for stone, amount in stones.items():
            length = len(str(stone))
            if stone == 0:
                results = [1]
            elif length % 2 == 0:
                results = divmod(stone, 10 ** (length // 2))
            else:
                results = [stone * 2024]
            for r in results:
                new[r] = new.get(r, 0) + amount
        stones = new
        # print(i, stones)
    return sum(stones.values())


def part_one(text):
    return after(text, 25)


def part_two(text):
    return after(text, 75)
