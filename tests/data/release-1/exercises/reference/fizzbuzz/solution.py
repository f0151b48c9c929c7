"""Read n, and print 1 to n with Fizz for multiples of 3 and Buzz for multiples of 5."""

for number in range(1, int(input()) + 1):
    print("Fizz" * (number % 3 == 0) + "Buzz" * (number % 5 == 0) or number)
