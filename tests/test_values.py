import json
import math
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from contextlib import closing
from decimal import Decimal
from fractions import Fraction

import numpy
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
from grader.values.typed import built, described, reshaped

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
        (3, 0.1 * 3 * 10, True),
        (10**10 + 1, 1e10, False),
        (41, "41", False),
        (0.0, -0.0, True),
        (math.inf, -math.inf, False),
        (math.inf, 10**400, False),
        ({(1, 0.3): "\xf6"}, {(1.0, 0.1 + 0.2): "o\u0308"}, True),
        ({"\xf6": 1, "o\u0308": 2}, {"\xf6": 2, "o\u0308": 3}, False),
        ("\xf6", "o", False),
        ("x\xb2", "x2", False),
        ([1, 2], deque([1, 2]), True),
        ({"a": 2}, Counter("aa"), True),
        (1 / 3, Fraction(1, 3), True),
        (Fraction(1, 10**12), Fraction(2, 10**12), False),
        (Fraction(1, 3), Decimal(1) / 3, True),
        (10**20 + 1, Decimal(10**20 + 1), True),
        (10**20 + 1, Decimal(10**20), False),
        (Decimal("0.1"), Decimal("0.100000000001"), False),
        (math.nan, Decimal("NaN"), True),
        ([[1 / 3]], numpy.array([[1 / 3]], "float32"), True),
        (1 / 3, numpy.float32(0.333), False),
        (1 / 3, 0.33333334, False),
        (0.5, numpy.longdouble(0.5), True),
        ([1, None], numpy.ma.array([1, 2], mask=[0, 1]), True),
        (1, numpy.True_, False),
        (["ab", ["c"]], [values.Chars("ab"), values.Chars("c")], True),
        ("ab", ["a", "b"], False),
    ],
    ids=str,
)
def test_comparing(expected, got, equal):
    expected, got = (values.loads(values.dumps(each)) for each in (expected, got))
    assert same(expected, got) is equal
    assert Comparison(ignore_order=True).accepts([expected, 7], [7, got]) is equal


@pytest.mark.parametrize(
    "text",
    [
        '{"$tuple": 1}',
        '{"$set": [[1]]}',
        '{"$int": 1}',
        '{"$dict": [1]}',
        "[" * 200 + "]" * 200,
        '{"$fraction": "1/0"}',
        '{"$decimal": "1e999999999"}',
        '{"$decimal": "x"}',
        '{"$typed": [1]}',
    ],
)
def test_what_encode_cannot_have_written_is_refused(text):
    with pytest.raises(ValueError):
        values.loads(text)


def passed_on(value):
    return built(values.loads(values.dumps(described(value)), exact=True), {})


@pytest.mark.parametrize(
    "value",
    [
        numpy.array([[1, 2], [3, 4]], "uint8"),
        numpy.zeros((0, 3), "float32"),
        numpy.array(["ab", "c"]),
        {numpy.int16(3): [numpy.float64(0.5), numpy.True_]},
        deque([(1, {2})], maxlen=3),
        [Counter("aab"), OrderedDict(b=1, a=2), defaultdict(list, a=[1]), bytearray(b"x")],
        {namedtuple("Point", "x y")(Fraction(-1, 3), Decimal("1.50"))},
    ],
    ids=range(7),
)
def test_what_a_generator_makes_is_passed_on_as_that(value):
    assert repr(passed_on(value)) == repr(value)


def test_only_what_was_one_object_is_one_object():
    row = [0, [1]]
    first, second, (third,), copy = passed_on([row, row, (row,), [0, [1]]])
    assert first is second is third and copy == first and copy is not first
    assert show(described([[0]] * 2)) == "[(same1 := [0]), same1]"


@pytest.mark.parametrize(
    "value",
    [defaultdict(lambda: 1), type("Row", (list,), {})(), numpy.ma.array([1]), range(2)],
    ids=range(4),
)
def test_what_would_arrive_as_something_else_is_refused(value):
    with pytest.raises(values.NotPlainData):
        described([value])


def test_a_smaller_array_stays_an_array():
    array = described(numpy.zeros((2, 2), "int8"))
    assert repr(built(reshaped(array, [[1], [2]]), {})) == repr(numpy.array([[1], [2]], "int8"))
    assert reshaped(array, [[1], [2, 3]]) is None
