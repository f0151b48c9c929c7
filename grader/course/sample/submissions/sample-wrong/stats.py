# A made-up student. Replace this folder with your own class.


def mean(numbers):
    return sum(numbers) // len(numbers)


def median(numbers):
    numbers.sort()
    return numbers[len(numbers) // 2]
