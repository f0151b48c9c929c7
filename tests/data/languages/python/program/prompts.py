print("Your number, please")
n = int(input("Number: "))
print(2 * n)
