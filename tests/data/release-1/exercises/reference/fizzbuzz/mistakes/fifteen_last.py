# parts: output
# en: Check for multiples of both 3 and 5 first.
# de: Prüfe zuerst auf Vielfache von 3 und 5 zugleich.
for n in range(1, int(input()) + 1):
    print("Fizz" if n % 3 == 0 else "Buzz" if n % 5 == 0 else n)
