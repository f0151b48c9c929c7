# parts: balance
# en: Raise a ValueError for a negative deposit.
# de: Löse bei negativer Einlage einen ValueError aus.
def balance(deposit, percent, years=1):
    return deposit * (1 + percent / 100) ** years
