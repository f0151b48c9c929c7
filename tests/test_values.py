import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import values
from grader.judging.compare import same
from grader.judging.show import show

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary()
keys = st.recursive(
    st.none() | st.integers() | st.text() | st.sampled_from(["$tuple", "$int", 0.5]),
    lambda inner: st.tuples(inner, inner) | st.frozensets(inner, max_size=3),
    max_leaves=4,
)
plain = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.tuples(inner) | st.sets(keys) | st.dictionaries(keys, inner),
    max_leaves=12,
)
quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@quick
@given(plain)
def test_a_value_survives_as_strict_json(value):
    back = values.loads(json.dumps(values.encode(value), allow_nan=False))
    assert same(value, back)
    assert values.dumps(back) == values.dumps(value)
    assert type(back) is type(value)
    assert not same([value], [back, None])


@pytest.mark.parametrize("value", [10**5000, "\ud800", {"$set": [1]}, -0.0, math.inf], ids=range(5))
def test_awkward_values_survive(value):
    assert values.loads(values.dumps(value)) == value
    assert len(show(value)) < 100


@pytest.mark.parametrize(
    ("expected", "got", "equal"),
    [
        (0.3, 0.1 + 0.2, True),
        (-5.5, 5.5, False),
        (1, True, False),
        (True, 1, False),
        ({1}, {True}, False),
        ({1: 2}, {True: 2}, False),
        (2, 2.0, True),
        (10**17 + 1, 1e17, False),
        (1.0, 10**400, False),
        ({0.3, 1.0}, {0.1 + 0.2, 1.0}, True),
        (math.nan, math.nan, True),
        ([1], (1,), False),
    ],
    ids=str,
)
def test_comparing(expected, got, equal):
    assert same(expected, got) is equal


@pytest.mark.parametrize(
    "text",
    ['{"$tuple": 1}', '{"$set": [[1]]}', '{"$int": 1}', '{"$dict": [1]}', "[" * 200 + "]" * 200],
)
def test_what_encode_cannot_have_written_is_refused(text):
    with pytest.raises(ValueError):
        values.loads(text)
