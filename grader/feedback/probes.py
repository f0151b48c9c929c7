"""Fresh inputs for one part, from tiny to its real size, which the whole class shares.

They derive from a public seed and from visible cases, never from hidden ones.
"""

import random
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from grader.course import inputs as declared
from grader.course import model
from grader.execution.model import Limits
from grader.feedback.attempts import in_growing_chunks
from grader.feedback.authoring import Authoring
from grader.feedback.shrinking import Fields, smaller_fields, varied_fields
from grader.feedback.sizes import weight
from grader.feedback.traits import Traits
from grader.judging import key
from grader.judging.answers import GroupAnswers
from grader.judging.given import Input
from grader.judging.inputs import declared_fields, to_input
from grader.judging.reference import Fault
from grader.judging.runner import Runner

# Sizes, and how many inputs of each size a generator is asked for.
_SMALL_ROUNDS = (((1, 2, 3, 4), 3), ((4, 5, 6), 8), ((5, 6, 7, 8), 14))
SMALL_ROUNDS = len(_SMALL_ROUNDS)
_RUNGS, _PER_RUNG = 7, 3
_MOST_VARIED = 200
_DECLARED_SIZE = 9


class Probes:
    def __init__(
        self, groups: Sequence[GroupAnswers], task: key.Task, part: key.Part, runner: Runner
    ) -> None:
        self.part = part
        self.authoring = Authoring(groups[0].reference, groups[0].part, runner)
        self._groups = [each for each in groups if each.group.points] or list(groups)
        self._runner = runner
        self._lock = threading.RLock()
        self._rounds: dict[int, list[Input]] = {}
        self._smaller: dict[Input, list[Input]] = {}
        self._cases: dict[Input, key.Case | None] = {}
        self.cpu: dict[Input, float] = {}
        """What the reference took."""
        self._visible = [case.given for case in part.cases if case.run.shown]
        all_cases = [case for each in task.parts for case in each.cases]
        self._hidden = {c.given for c in all_cases} - {c.given for c in all_cases if c.run.shown}
        self._needs_own_sizes: set[str] = set()
        self._own = set(self._visible)
        limits = [case.run.limits for case in part.counted or part.cases]
        self._limits = Limits(*map(max, zip(*limits, strict=True)))

    @cached_property
    def rounds(self) -> range:
        """The small ones, then one for each larger size."""
        if not any(each.group.is_generated for each in self._groups):
            return range(1)
        return range(SMALL_ROUNDS + len(self._ladder))

    def round(self, number: int) -> list[Input]:
        """Valid inputs that no earlier round had, lightest first."""
        with self._lock:
            if number not in self._rounds:
                first = self._first
                made = self._made(number) if number else first
                made = self._valid(made) if "valid" in self.authoring.offers else made
                if number < SMALL_ROUNDS:
                    made = [*made, *self._valid(list(self._varied(made or first, number)))]
                small = range(min(number, SMALL_ROUNDS))
                earlier = {given for each in small for given in self.round(each)}
                fresh = [given for given in dict.fromkeys(made) if given not in earlier]
                self._rounds[number] = sorted(fresh, key=weight)
            return self._rounds[number]

    def smaller(self, given: Input) -> list[Input]:
        with self._lock:
            if given not in self._smaller:
                self._smaller[given] = self._valid(self._candidates(given))
            return self._smaller[given]

    def cases(self, inputs: Iterable[Input], at_once: int = 2) -> Iterator[key.Case]:
        """Lazily, and only for the inputs that the reference answers."""
        for some in in_growing_chunks(inputs, at_once):
            with self._lock:
                new = [given for given in some if given not in self._cases]
                answered = self._groups[0].answered(new, self.part, self._limits, self._runner)
                for given, (case, cpu) in zip(new, answered, strict=True):
                    self._cases[given], self.cpu[given] = case, cpu
            yield from filter(None, map(self._cases.get, some))

    def is_certain(self, given: Input) -> bool:
        """Whether the task vouches for an input of some round, and not only our guess."""
        return "valid" in self.authoring.offers or given in self._own

    def is_hidden(self, given: Input) -> bool:
        """A fresh input can happen to be that of a hidden case."""
        return given in self._hidden

    @cached_property
    def _first(self) -> list[Input]:
        return [*self._made(0), *self._visible]

    @cached_property
    def _ladder(self) -> list[int]:
        low, top = 8, max(map(_largest_size, (each.group for each in self._groups)))
        steps = range(1, _RUNGS + 1) if top > low else ()
        return sorted({round(low * (top / low) ** (step / _RUNGS)) for step in steps} - {low})

    @cached_property
    def _has_generator(self) -> bool:
        return any(each.group.generate for each in self._groups)

    @cached_property
    def _traits(self) -> Traits:
        """Hidden cases only widen what is allowed: one with a 0 shows that 0 may occur."""
        written = (g for each in self._groups if not each.group.generate for g in each.inputs)
        is_declared = any(each.group.is_generated for each in self._groups)
        samples = [*self._first, *self._made(1), *written]
        return Traits(samples, bounds_are_known=is_declared and not self._has_generator)

    def _made(self, number: int) -> list[Input]:
        sizes, many = (
            _SMALL_ROUNDS[number]
            if number < SMALL_ROUNDS
            else ((self._ladder[number - SMALL_ROUNDS],), _PER_RUNG)
        )
        sources: dict[object, model.Group] = {}
        for group in sorted((each.group for each in self._groups), key=_largest_size):
            sources[group.generate or group.id] = group
        made: list[Input] = []
        for name, group in sources.items():
            top = _largest_size(group)
            if group.inputs is not None and number < 2:
                made += self._notable(group, number)
            # Past its own sizes a generator has nothing to add, but for one rung at its top.
            if number > SMALL_ROUNDS and self._ladder[number - SMALL_ROUNDS - 1] >= top:
                continue
            for size in sorted({min(size, top) for size in sizes}) if group.is_generated else ():
                seeds = [f"probe {name} {number} {size} {index}" for index in range(many)]
                if group.generate:
                    made += self._generated(group.generate, min(group.size), size, seeds)
                else:
                    made += (given for s in seeds for given in self._declared(group, size, s))
        self._own.update(made)
        # A generator that takes no chance from `rng` repeats its hidden cases.
        return [given for given in made if not self.is_hidden(given) or is_trivial(given)]

    def _generated(self, name: str, usual: int, size: int, seeds: list[str]) -> list[Input]:
        """A generator was never promised a size below its usual one, and may hang there."""
        with suppress(Fault):
            if size >= usual or name not in self._needs_own_sizes:
                return self.authoring.generate(name, size, seeds, hurried=size < usual)
            return self.authoring.generate(name, usual, seeds[:1], hurried=False)
        self._needs_own_sizes.add(name)
        return []

    def _declared(self, group: model.Group, size: int, seed: str) -> list[Input]:
        rng = random.Random(seed)
        row = [declared.draw(_narrowed(kind, size), rng) for kind in group.inputs or ()]
        return self._as_inputs([declared_fields(self._groups[0].part, group, row, rng, size)])

    def _notable(self, group: model.Group, number: int) -> list[Input]:
        """First the edge cases, then round numbers and their neighbours."""
        rng, kinds = random.Random("notable"), group.inputs or ()
        rows = declared.edge_rows(kinds, rng) if not number else []
        for place, kind in enumerate(kinds if number else ()):
            for value in _round_numbers(*kind.whole) if kind.whole else ():
                rows.append([declared.draw(_narrowed(each, 3), rng) for each in kinds])
                rows[-1][place] = value
        part = self._groups[0].part
        return self._as_inputs(declared_fields(part, group, row, rng, 3) for row in rows)

    def _varied(self, origins: list[Input], number: int) -> Iterator[Input]:
        """A few random steps from each. Shorter numbers and emptier grids show other bugs."""
        if "smaller" in self.authoring.offers and "valid" not in self.authoring.offers:
            return
        origins = [given for given in origins if weight(given).bulk <= _MOST_VARIED]
        rng, wanted = random.Random(f"varied {number}"), 30 if len(self.rounds) > 1 else 80
        for given in origins * max(1, wanted // (len(origins) or 1)):
            fields = given.fields
            for _ in range(rng.randint(1, 3)):
                steps = list(smaller_fields(fields)) if rng.random() < 0.6 else []
                fields = rng.choice(steps) if steps else varied_fields(fields, rng)
            yield from self._as_inputs([fields])

    def _candidates(self, given: Input) -> list[Input]:
        if "smaller" in self.authoring.offers:
            with suppress(Fault):
                return list(dict.fromkeys(self.authoring.smaller(given)))
        if "valid" not in self.authoring.offers and self._has_generator and _is_a_word(given):
            return []
        made = dict.fromkeys(self._as_inputs(islice(smaller_fields(given.fields), 1000)))
        return sorted((each for each in made if weight(each) < weight(given)), key=weight)

    def _valid(self, inputs: list[Input]) -> list[Input]:
        if "valid" in self.authoring.offers:
            return self.authoring.valid(inputs)
        if "smaller" in self.authoring.offers:
            return inputs
        guessable = (each for each in inputs if not (self._has_generator and _is_terse(each)))
        return [given for given in guessable if self._traits.allow(given)]

    def _as_inputs(self, all_fields: Iterable[Fields]) -> list[Input]:
        inputs = []
        for fields in all_fields:
            with suppress(Fault):
                inputs.append(to_input(self._groups[0].part, fields, 0))
        return inputs


def is_trivial(given: Input) -> bool:
    """Such as `0` or `[]`: anyone would try it, so it gives nothing away."""
    bulk, clutter = weight(given)
    return bulk <= 2 and clutter <= 3


def _is_terse(given: Input) -> bool:
    """A few numbers, such as a triangle's sides, can keep promises that we would not guess."""
    values = given.fields.get("args", ())
    return len(values) > 1 and all(type(value) in (int, float) for value in values)


def _is_a_word(given: Input) -> bool:
    """So can a short word, such as a Roman numeral, and it is small enough as it is."""
    values = given.fields.get("args") or [(given.text or "").strip()]
    return len(values) == 1 and type(values[0]) is str and 0 < len(values[0]) <= 6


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
    lengths = (kind.lengths[1] for kind in group.inputs or () if kind.most_values > 1)
    return max(_DECLARED_SIZE, *lengths, 0) if group.inputs else 0


def _narrowed(kind: model.Kind, size: int) -> model.Kind:
    changes: dict[str, object] = {"items": kind.items and _narrowed(kind.items, size)}
    if kind.whole and size < _DECLARED_SIZE:
        low, high = kind.whole
        centre = min(max(low, 0), high)
        changes["whole"] = (max(low, centre - 4**size), min(high, centre + 4**size))
    elif name := "word" if kind.word else "words" if kind.words else kind.items and "length":
        low, high = kind.lengths
        most = min(max(low, size), high)
        changes[name] = (max(low, most // 2), most)
    return kind.model_copy(update=changes)
