import numpy as np
import pandas as pd
import shop


def test_an_array_is_changed_in_place():
    table = np.arange(6.0).reshape(2, 3)
    assert shop.scale(table) == 30
    np.testing.assert_allclose(table, [[0, 2, 4], [6, 8, 10]])


def test_a_frame_is_changed_in_place():
    frame = pd.DataFrame({"item": ["a", "b", "a"], "count": [1, 2, 3]}, index=[5, 6, 7])
    sums = shop.with_total(frame)
    pd.testing.assert_series_equal(sums, frame.groupby("item")["total"].sum())
    assert list(frame["total"]) == [2, 4, 6]


def test_a_frame_keeps_its_types():
    frame = pd.DataFrame(
        {
            "when": pd.date_range("2025-01-01", periods=2, tz="UTC"),
            "size": pd.Categorical(["s", None]),
            "maybe": pd.array([1, None], dtype="Int64"),
            "share": [0.5, float("nan")],
        },
        index=pd.MultiIndex.from_tuples([("a", 1), ("b", 2)], names=["k", "n"]),
    )
    copy = shop.apply(pd.DataFrame.copy, frame)[0]
    assert copy is not frame
    pd.testing.assert_frame_equal(copy, frame)
