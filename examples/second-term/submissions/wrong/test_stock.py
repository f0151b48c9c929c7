from stock import *


def test_missing():
    assert missing({"tea": 1}, {"tea", "oil"}) == {"oil"}


def test_sums():
    assert column_sums([[1, 2], [3, 4]]) == [4, 6]
