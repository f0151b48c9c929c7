"""Asks a part's generators and declared inputs for fresh inputs, in rounds of growing size."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from grader.course import inputs as declared
from grader.course import model
from grader.course.steps import is_maker
from grader.errors import Fault
from grader.feedback.authoring import Authoring
from grader.feedback.shrinking import smaller_rows
from grader.feedback.sizes import weight
from grader.grading.inputs import declared_fields, to_input
from grader.key.model import Input
from grader.kinds.protocol import Fields
from grader.kinds.registry import declared_kind

# Sizes, and how many inputs of each size a generator is asked for.
_SMALL_ROUNDS = (((1, 2, 3, 4), 3), ((4, 5, 6), 8), ((5, 6, 7, 8), 14))
SMALL_ROUNDS = len(_SMALL_ROUNDS)
_LARGEST_SMALL = 8
_RUNGS, _PER_RUNG = 7, 3
_AT_LEAST_SIZE, _LARGEST_REPEATED = 24, 200
_DECLARED_SIZE = 9


class _Draw(NamedTuple):
    """The values from which an input of a group with `inputs` or `methods` is made."""

    group: model.Group
    row: list[Any]
    calls: list[Any]

    @property
    def is_allowed(self) -> bool:
        methods = self.group.methods or {}
        rows = [(self.group.inputs or (), self.row), *((methods[n], r) for n, *r in self.calls)]
        used = {name for name, *_ in self.calls}
        if any(is_maker(name) and name not in used for name in methods):
            return False
        return all(all(map(declared.allows, domains, row)) for domains, row in rows)


class Rounds:
    def __init__(
        self,
        part: model.Part,
        groups: Sequence[model.Group],
        authoring: Authoring,
        written: Sequence[Input],
    ) -> None:
        self._part, self._groups, self._authoring = part, groups, authoring
        self._written = list(map(weight, written))
        self._needs_own_sizes: set[str] = set()
        self._draws: dict[Input, _Draw] = {}
        self._like_graded: set[Input] = set()
        self.has_generator = any(group.generate for group in groups)
        self.has_any = any(group.is_generated for group in groups)
        self.numbers = range(SMALL_ROUNDS + len(self._ladder) if self.has_any else 1)
        """The small rounds, then one for each larger size."""

    def made(self, number: int) -> list[Input]:
        sizes, many = (
            _SMALL_ROUNDS[number]
            if number < SMALL_ROUNDS
            else ((self._ladder[number - SMALL_ROUNDS],), _PER_RUNG)
        )
        sources: dict[object, model.Group] = {}
        for group in sorted(self._groups, key=_largest_size):
            sources[group.generate or group.id] = group
        made: list[Input] = []
        for name, group in sources.items():
            top = _largest_size(group)
            if group.inputs is not None and number < 2:
                made += self._notable(group, number)
            # Past its own sizes a generator has nothing to add, but for one rung at its top.
            if number > SMALL_ROUNDS and self._ladder[number - SMALL_ROUNDS - 1] >= top:
                continue
            counts = {min(size, top): many for size in sizes if group.is_generated}
            for size, count in sorted((counts | self._at_least_size(group, number)).items()):
                seeds = [f"probe {name} {number} {size} {index}" for index in range(count)]
                if group.generate:
                    made += self._generated(group.generate, min(group.size), size, seeds)
                else:
                    made += (given for s in seeds for given in self._declared(group, size, s))
        return made

    def is_drawn(self, given: Input) -> bool:
        return given in self._draws

    def is_like_graded(self, given: Input) -> bool:
        """Returns whether an input was made as the graded ones are, and so keeps their promises."""
        return given in self._draws or given in self._like_graded

    def smaller(self, given: Input) -> list[Input]:
        """Returns smaller versions of a drawn input that its group allows too."""
        group, row, calls = self._draws[given]
        rows = islice(smaller_rows(row, calls), 1000)
        draws = (_Draw(group, row=fewer, calls=rest) for fewer, rest in rows)
        return self._inputs(each for each in draws if each.is_allowed)

    def _sizes_of(self, generator: str) -> set[int]:
        return {size for each in self._groups if each.generate == generator for size in each.size}

    def _at_least_size(self, group: model.Group, number: int) -> dict[int, int]:
        """Returns how many inputs to add at a generator's least size, if no small round has it."""
        if not group.generate or number < SMALL_ROUNDS or self._authoring.has_valid:
            return {}
        least = min(self._sizes_of(group.generate))
        below, size = (_LARGEST_SMALL, *self._ladder)[number - SMALL_ROUNDS :][:2]
        return {least: _AT_LEAST_SIZE} if below < least <= min(size, _LARGEST_REPEATED) else {}

    def _generated(self, name: str, usual: int, size: int, seeds: list[str]) -> list[Input]:
        """Returns a generator's inputs. It may hang below its usual size, so there it hurries."""
        if size < usual and name in self._needs_own_sizes:
            size, seeds = usual, seeds[:1]
        try:
            made = self._authoring.generate(name, size, seeds, hurried=size < usual)
        except Fault:
            self._needs_own_sizes.add(name)
            return []
        self._like_graded.update(each for each in made if self._is_usual(name, size, each))
        return made

    def _is_usual(self, generator: str, size: int, given: Input) -> bool:
        """Returns whether the part's own cases show that an input of this size may occur."""
        sizes, written = self._sizes_of(generator), self._written
        is_large_enough = size >= min(sizes) or any(each <= weight(given) for each in written)
        # A task may promise an odd or an even number of things.
        parities = {each.bulk % 2 for each in written}
        is_free = any(each % 2 == size % 2 for each in sizes) or len(parities) > 1
        return is_free and (is_large_enough or self._is_above_the_least(given))

    def _is_above_the_least(self, given: Input) -> bool:
        """Returns whether the task's own `smaller()` would go below an input."""
        with suppress(Fault):
            if "smaller" in self._authoring.offers and not self._authoring.has_valid:
                return bool(self._authoring.smaller(given))
        return False

    def _declared(self, group: model.Group, size: int, seed: str) -> list[Input]:
        rng = random.Random(seed)
        row = [declared.draw(_narrowed(domain, size), rng) for domain in group.inputs or ()]
        return self._inputs([self._draw(group, row, rng, size)])

    def _notable(self, group: model.Group, number: int) -> list[Input]:
        """Returns the edge cases in the first round, and round numbers in the second."""
        rng, domains = random.Random("notable"), group.inputs or ()
        rows = declared.edge_rows(domains, rng) if not number else []
        for place, domain in enumerate(domains if number else ()):
            for value in _round_numbers(*domain.whole) if domain.whole else ():
                rows.append([declared.draw(_narrowed(each, 3), rng) for each in domains])
                rows[-1][place] = value
        return self._inputs(self._draw(group, row, rng, 3) for row in rows)

    def _draw(self, group: model.Group, row: list[Any], rng: random.Random, size: int) -> _Draw:
        calls = declared_fields(self._part, group, row, rng, size).get("calls", [])
        return _Draw(group, row=row, calls=calls)

    def _inputs(self, draws: Iterable[_Draw]) -> list[Input]:
        inputs = []
        for draw in draws:
            fields = {"args": draw.row, "calls": draw.calls}
            if not draw.group.methods:
                fields = declared_kind(self._part).declared_fields(draw.row, draw.group.grids)
            for given in as_inputs(self._part, [fields]):
                self._draws.setdefault(given, draw)
                inputs.append(given)
        return inputs

    @cached_property
    def _ladder(self) -> list[int]:
        low, top = _LARGEST_SMALL, max(map(_largest_size, self._groups))
        steps = range(1, _RUNGS + 1) if top > low else ()
        return sorted({round(low * (top / low) ** (step / _RUNGS)) for step in steps} - {low})


def as_inputs(part: model.Part, all_fields: Iterable[Fields]) -> list[Input]:
    """Returns the inputs for those of the fields that suit the part."""
    inputs = []
    for fields in all_fields:
        with suppress(Fault):
            inputs.append(to_input(part, fields))
    return inputs


def _round_numbers(low: int, high: int) -> list[int]:
    if high - low <= 120:
        return list(range(low, high + 1))
    step = 10 ** (len(str((high - low) // 4)) - 1)
    multiples = range(-(-low // step) * step, high + 1, step)
    powers = (base**n for base, most in ((10, 19), (2, 33)) for n in range(1, most))
    near = (each + off for each in powers for off in (-1, 0, 1))
    return [each for each in dict.fromkeys((*multiples, *near)) if low <= each <= high][:120]


def _largest_size(group: model.Group) -> int:
    if group.generate or group.methods:
        return max(group.size)
    sized = (domain for domain in group.inputs or () if domain.most_values > 1)
    lengths = (max(map(max, each.sides)) if each.grid else each.lengths[1] for each in sized)
    return max(_DECLARED_SIZE, *lengths, 0) if group.inputs else 0


def _narrowed(domain: model.Domain, size: int) -> model.Domain:
    changes: dict[str, object] = {
        "items": domain.items and _narrowed(domain.items, size),
        "members": domain.members and _narrowed(domain.members, size),
        "grid": domain.grid and _narrowed(domain.grid, size),
        "record": domain.record and tuple(_narrowed(each, size) for each in domain.record),
        "pairs": domain.pairs and tuple(_narrowed(each, size) for each in domain.pairs),
    }
    if domain.whole and size < _DECLARED_SIZE:
        low, high = domain.whole
        centre = min(max(low, 0), high)
        changes["whole"] = (max(low, centre - 4**size), min(high, centre + 4**size))
    elif domain.grid:
        changes["rows"], changes["columns"] = (_up_to(size, *side) for side in domain.sides)
    elif domain.word or domain.words or domain.items or domain.keys:
        name = "word" if domain.word else "words" if domain.words else "length"
        changes[name] = _up_to(size, *domain.lengths)
    narrow = domain.model_copy(update=changes)
    return domain if narrow.keys and narrow.keys.variety < narrow.lengths[0] else narrow


def _up_to(size: int, low: int, high: int) -> tuple[int, int]:
    most = min(max(low, size), high)
    return max(low, most // 2), most
