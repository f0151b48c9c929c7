from stock import column_sums, missing


def test_an_item_is_missing_if_it_is_sold_out_or_unknown():
    assert missing({"tea": 1, "jam": 0}, {"tea", "jam", "oil"}) == {"jam", "oil"}


def test_a_grid_need_not_be_square():
    assert column_sums([[1, 2, 3], [4, 5, 6]]) == [5, 7, 9]
