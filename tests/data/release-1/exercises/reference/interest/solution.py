"""The balance after some years of compound interest. A negative deposit is a ValueError."""


def balance(deposit: float, percent: float, years: int = 1) -> float:
    if deposit < 0:
        raise ValueError("negative deposit")
    return deposit * (1 + percent / 100) ** years
