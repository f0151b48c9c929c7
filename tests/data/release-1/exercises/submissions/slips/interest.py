def balance(deposit, percent, years=1):
    return deposit * (1 + percent / 100) ** years
