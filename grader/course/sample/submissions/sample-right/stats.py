# A made-up student. Replace this folder with your own class.


def mean(numbers):
    total = 0
    for number in numbers:
        total = total + number
    return total / len(numbers)


def median(numbers):
    numbers = sorted(numbers)
    middle = len(numbers) // 2
    if len(numbers) % 2 == 1:
        return numbers[middle]
    return (numbers[middle - 1] + numbers[middle]) / 2
