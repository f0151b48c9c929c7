import numpy as np
import pandas as pd


def smoothed(readings):
    return np.array([np.convolve(row, [0.5, 0.5], "valid") for row in readings], np.float32)


def city_means(log):
    cities = {city: log.degrees[log.city == city].dropna() for city in log.city}
    rows = [(len(known), known.mean()) for known in cities.values()]
    return pd.DataFrame(rows, index=list(cities), columns=["days", "mean"])
