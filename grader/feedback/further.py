"""Fresh small cases for a part, by which the ways to read a program are told apart."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import islice

from grader.feedback.fresh import FreshEvidence
from grader.feedback.probes import Probes
from grader.key.model import Case, Input, Part, Task
from grader.kinds.trial import Further

_ROUNDS = (1, 2, 0)
"""The very smallest inputs come last, since all that a program prints for them is alike."""


def further_from(evidence: FreshEvidence) -> Further:
    return partial(_further, evidence)


def _further(evidence: FreshEvidence, task: Task, part: Part, count: int) -> list[Case]:
    probes = evidence(task, part).probes
    return list(probes.cases(islice(_inputs(probes), count), count))


def _inputs(probes: Probes) -> Iterator[Input]:
    for number in (number for number in _ROUNDS if number in probes.rounds):
        made = [e for e in probes.round(number) if probes.is_certain(e) and not probes.is_hidden(e)]
        yield from random.Random(number).sample(made, len(made))
