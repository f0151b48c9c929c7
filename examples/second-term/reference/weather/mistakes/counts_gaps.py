# parts: city_means
# en: A missing reading is no day to count. `size` counts it, and `count` does not.
# de: Ein fehlender Messwert zählt nicht als Tag. `size` zählt ihn mit, `count` nicht.
from solution import smoothed


def city_means(log):
    return log.groupby("city")["degrees"].agg(mean="mean", days="size")
