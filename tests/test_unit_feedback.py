"""Shrinking, sizes and diagnosis."""

import random

import pytest

from grader.feedback.diagnosis import LEAST_AGREEING, Suspect, diagnose
from grader.feedback.shrinking import smaller_fields
from grader.feedback.sizes import weight
from grader.key.model import Input


@pytest.mark.parametrize("seed", range(10))
def test_shrinking_keeps_the_signature_and_finds_the_least_failing_input(seed):
    def smaller(numbers):
        for each in smaller_fields({"args": [numbers], "kwargs": {}, "files": {}}):
            [found] = each["args"]
            if len(set(found)) < len(found) and (len(found), sum(found)) < (
                len(numbers),
                sum(numbers),
            ):
                return found
        return None

    numbers = random.Random(seed).choices(range(5, 15), k=11)
    while found := smaller(numbers):
        numbers = found
    assert numbers == [1, 1]


def test_inputs_are_ordered_from_plain_to_involved():
    weights = [weight(Input(f"[{each}]")) for each in ("[0]", "[1]", "[-1]", "[90]", "[0, 0]")]
    assert weights == sorted(set(weights))
    assert weight(Input(text="..\n.#")) < weight(Input(text=".#\n##"))


def test_a_mistake_is_named_only_beyond_doubt():
    def named(student, count=LEAST_AGREEING, **mistakes):
        def answers(function):
            return lambda cases: (str(function(case)) for case in cases)

        suspects = [Suspect(name, None, answers(each)) for name, each in mistakes.items()]
        found = diagnose(answers(student), suspects, [range(count)])
        return found and found.name

    assert named(abs, same=int, other=hex) == "same"
    assert named(abs, LEAST_AGREEING - 1, same=int) is None
    assert named(abs, same=int, twin=round) is None
    assert named(abs, nearly=lambda n: n or 1) is None
    assert named(type, constant=type) is None
