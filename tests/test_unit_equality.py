"""Properties of the one equality, on seeded random values and lines."""

import random
import unicodedata
from itertools import permutations

import pytest

from grader.values.compare import Comparison, same, without_tuples
from grader.values.differences import first_difference
from grader.values.lines import same_line, same_lines

WORDS = ("Größe", "é", "a", "", "한")
TOLERANCES = (None, 0.01)


def random_value(rng, depth=3, hashable=False):
    """Returns a value whose floats are often equal or close, which is what upsets a sort."""
    if not depth or rng.random() < 0.3:
        return rng.choice(
            [rng.choice(WORDS), rng.randint(0, 3), rng.randint(-2, 2) / 250, None, True]
        )
    cls = rng.choice([tuple, frozenset] if hashable else [list, tuple, set, dict])
    is_key = hashable or cls in (set, dict)
    items = [random_value(rng, depth - 1, is_key) for _ in range(rng.randint(0, 4))]
    return {k: random_value(rng, depth - 1) for k in items} if cls is dict else cls(items)


def disguised(value, rng, noise):
    """Returns an equal value, with noise, decomposed letters and other orders of insertion."""
    cls = type(value)
    if cls is float:
        return value + rng.uniform(-noise, noise)
    if cls is str:
        return unicodedata.normalize(rng.choice(["NFC", "NFD"]), value)
    if cls is int:
        return rng.choice([int, float])(value)
    if cls not in (list, tuple, set, frozenset, dict):
        return value
    items = [disguised(each, rng, noise) for each in (value.items() if cls is dict else value)]
    return cls(items if cls in (list, tuple) else rng.sample(items, len(items)))


def spoiled(value, rng):
    """Returns the value with one real change, at any depth."""
    cls = type(value)
    if cls not in (list, tuple, set, frozenset, dict) or not value:
        return value + 1000 if cls in (int, float) else "another"
    items = list(value.items()) if cls is dict else sorted(value, key=repr)
    items = list(value) if cls in (list, tuple) else items
    place = rng.randrange(len(items))
    if cls is dict:
        items[place] = items[place][0], spoiled(items[place][1], rng)
    else:
        items[place] = spoiled(items[place], rng)
    return cls(items)


@pytest.mark.parametrize("tolerance", TOLERANCES)
def test_a_disguise_is_seen_through_and_a_real_change_is_noticed(tolerance):
    rng, any_order = random.Random(13), Comparison(tolerance, ignore_order=True)
    for _ in range(300):
        expected = [random_value(rng) for _ in range(rng.randint(1, 6))]
        got = disguised(expected, rng, tolerance or 1e-12)
        assert same(expected, expected, tolerance) and same(expected, got, tolerance)
        assert not same(expected, spoiled(got, rng), tolerance)
        rng.shuffle(got)
        assert any_order.accepts(expected, got)
        assert any_order.accepts(without_tuples(expected), without_tuples(got))
        wrong = spoiled(got, rng)
        assert not any_order.accepts(expected, wrong)
        assert first_difference(expected, wrong, any_order)


def test_any_order_is_what_trying_every_order_gives():
    rng, verdicts = random.Random(13), set()
    for _ in range(600):
        expected, got = (
            [(rng.randint(0, 3) * 0.9, rng.choice([1, 2, 1.0, 2.0])) for _ in range(4)]
            for _ in "ab"
        )
        verdict = any(same(expected, list(order), 1) for order in permutations(got))
        assert Comparison(1, ignore_order=True).accepts(expected, got) is verdict
        verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.parametrize("distinct", [1, 50, 5000])
def test_long_lists_need_few_comparisons(distinct, monkeypatch):
    from grader.values import compare

    rng, close, calls = random.Random(13), compare.close, []
    monkeypatch.setattr(compare, "close", lambda *given: calls.append(1) or close(*given))
    expected = [(rng.randrange(distinct) / 7, rng.randrange(distinct) / 7) for _ in range(2000)]
    got = rng.sample(disguised(expected, rng, 1e-12), len(expected))
    assert Comparison(ignore_order=True).accepts(expected, got)
    assert not Comparison(ignore_order=True).accepts(expected, [*got[1:], (0.01, 0.01)])
    assert len(calls) < 10 * len(expected)


def test_deep_nesting_is_compared_in_one_pass():
    expected, got = 1, 2
    for _ in range(49):
        expected, got = {0.5: expected, 1.5: 0}, {0.5: got, 1.5: 0}
    assert same(expected, expected) and not same(expected, got)


@pytest.mark.parametrize(
    ("expected", "got", "tolerance", "equal"),
    [
        ("0.0", "-0.0", None, True),
        ("x = 0.00, y = -0", "x = -0.00, y = 0", None, True),
        ("|  0.00|0.0   |", "| -0.00|-0.0  |", None, True),
        ("+0.0", "-0.0", None, True),
        ("0.0", "-0.00", None, False),
        ("0.1", "-0.1", None, False),
        ("0,5", "-0,5", None, False),
        ("0,00", "-0,00", None, True),
        ("0:30", "-0:30", 0.01, False),
        ("a0", "a-0", None, False),
        ("1 0", "1-0", None, False),
        ("x 0.0", "x  0.0", None, False),
        ("+1.0", "1.0", 0.01, False),
        ("Größe 1", "Gro\u0308ße 1", None, True),
        ("Größe", "Große", None, False),
        ("3", "3.0", None, False),
        ("3", "3.0000000000000004", None, True),
        ("1.5", "1.50", None, False),
        ("10000000000.0 0.0001", "1.0E10 1.0E-4", None, True),
        ("1.00e+03", "1000.0", None, False),
        ("nan -inf", "NaN -Infinity", None, True),
        ("inf", "-inf", 0.01, False),
        ("0.0", "nan", 0.01, False),
        ("| 10.00|", "|  9.99|", 0.01, True),
        ("10.00", "9.98", 0.01, False),
        ("10", "11", 1, False),
    ],
)
def test_lines(expected, got, tolerance, equal):
    assert same_line(expected, got, tolerance) is equal
    assert same_lines([expected, "z"], ["z", got], Comparison(tolerance, True)) is equal
    assert not same_lines([expected, "z"], ["z", got], Comparison(tolerance, False))


@pytest.mark.parametrize("tolerance", TOLERANCES)
def test_lines_in_any_order_with_noise(tolerance):
    rng, any_order = random.Random(13), Comparison(tolerance, ignore_order=True)
    for _ in range(100):
        rows = [(rng.randint(-3, 3) / 250, rng.choice(WORDS)) for _ in range(8)]
        noisy = rng.sample(disguised(rows, rng, tolerance or 1e-12), len(rows))
        expected, got = ([f"{number} {word}" for number, word in each] for each in (rows, noisy))
        assert same_lines(expected, got, any_order)
        assert not same_lines(expected, [*got[1:], f"0.5 {noisy[0][1]}"], any_order)
