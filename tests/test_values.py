import json
import math
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import values
from grader.execution.model import Call, Limits, Run, Setup
from grader.execution.pool import Pool
from grader.execution.reply import read_reply
from grader.languages.registry import HOSTS, program_of
from grader.values.compare import Comparison, same
from grader.values.show import show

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


def changed(value, choice):
    """A copy that differs in one place."""
    if type(value) in (list, tuple) and value:
        index = choice % len(value)
        return type(value)([*value[:index], changed(value[index], choice), *value[index + 1 :]])
    if type(value) is dict and value:
        key = list(value)[choice % len(value)]
        return value | {key: changed(value[key], choice)}
    if type(value) is set:
        return value ^ {"another"}
    if type(value) in (int, float):
        return (
            value / 2
            if 1 < abs(value) < math.inf and type(value) is float
            else 7
            if value != 7
            else 8
        )
    return {bool: lambda: not value, str: lambda: value + "!", bytes: lambda: value + b"!"}.get(
        type(value), lambda: 0
    )()


@quick
@given(plain, st.integers(0, 99))
def test_a_value_differs_from_a_changed_copy(value, choice):
    assert not same(value, changed(value, choice))
    assert not Comparison(ignore_order=True).accepts([value, 1], [1, changed(value, choice)])
    assert Comparison(ignore_order=True).accepts([value, 1], [1, value])


@pytest.fixture(scope="module")
def pool():
    with closing(Pool(Setup(HOSTS), 1)) as opened:
        yield opened


@quick
@given(plain)
def test_a_value_survives_the_trip_through_a_child(pool, value):
    program = program_of({"echo.py": b"def echo(value): return value"}, "echo.py")
    run = Run((Call("echo", values.dumps([value])),), Limits(5.0, 256, 1))
    [back] = read_reply(pool.run(program, [run])[0].reply).values
    assert same(value, back)
    assert values.dumps(back) == values.dumps(value)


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
