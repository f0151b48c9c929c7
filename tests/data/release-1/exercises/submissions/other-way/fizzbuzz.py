last = int(input("Count to: "))
for number in range(1, last + 1):
    words = {0: "FizzBuzz", 3: "Fizz", 6: "Fizz", 9: "Fizz", 12: "Fizz", 5: "Buzz", 10: "Buzz"}
    print(words.get(number % 15, number))
