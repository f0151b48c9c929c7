def balance(deposit: float, percent: float, years: int = 1) -> float:
    if deposit < 0:
        raise ValueError
    for _ in range(years):
        deposit += deposit * percent / 100
    return round(deposit, 2)
