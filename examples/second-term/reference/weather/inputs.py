import numpy as np
import pandas as pd


def readings(rng, size):
    width = rng.randint(2, size + 1)
    return (np.array([[rng.randint(-5, 30) for _ in range(width)] for _ in range(size)]),)


def log(rng, size):
    rows = [
        (rng.choice(["Oslo", "Rome", "Lima"]), day, rng.choice([np.nan, *range(0, 30, 7)]))
        for day in range(1, size + 1)
    ]
    return (pd.DataFrame(rows, columns=["city", "day", "degrees"]),)


def valid(data):
    return len(data) > 0 and data.shape[1] > 1
