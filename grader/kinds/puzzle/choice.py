"""Ranks a part's candidates: by the evidence, and where that says nothing, as a person would."""

from typing import NamedTuple

from grader.kinds.protocol import Unread
from grader.kinds.puzzle.candidates import Search
from grader.kinds.puzzle.feeding import Form, Shape
from grader.kinds.puzzle.names import names_of
from grader.kinds.puzzle.reading import Guess
from grader.kinds.puzzle.takings import Candidate, Trust
from grader.kinds.puzzle.unread import downloads, fails_own_check, missing, without_reading
from grader.text import spelling


class Choice(NamedTuple):
    reading: Guess | Unread
    is_proven: bool = False
    """Whether it is right on all the evidence, and nothing speaks against it."""
    is_alone: bool = False
    """Whether it is the call that the task states, and no other way gave other answers."""
    rivals: tuple[Guess | Unread, ...] = ()
    outsiders: tuple[Guess, ...] = ()
    otherwise: "Choice | None" = None
    """If set, the reading counts only if it passes some cases, and else this choice does."""
    doubles: tuple[Guess, ...] = ()


def choice_for(search: Search, index: int) -> Choice:
    choice = _best(search, index)
    if choice.is_proven or not isinstance(choice.reading, Guess):
        return choice
    review = fails_own_check(search.solution, choice.reading, search.evidence.examples[index])
    return Choice(review) if review and not search.shapes.is_ordinary(index) else choice


def _best(search: Search, index: int) -> Choice:
    found = search.found[index]
    if confirmed := [each for each in found if each.fit.is_confirmed]:
        best = max(confirmed, key=lambda each: each.fit.passed)
        equals = [each for each in confirmed if each.fit.passed == best.fit.passed]
        return _choice(search, index, best, equals)
    ranks = _Ranks(search, index)
    ranked = sorted(filter(ranks.of, found), key=ranks.order, reverse=True)
    if not any(each.fit.answered for each in ranked) and downloads(search, index):
        ranked = []
    sure = next((each for each in ranked if ranks.of(each) != _ON_TRIAL), None)
    if sure is None:
        silence = search.silences.get(index)
        is_started = any(_is_answered(search, other) for other in search.own if other != index)
        unread = without_reading(search, index, is_started)
        safe = Choice(unread, outsiders=silence.outsiders if silence else ())
    else:
        safe = _choice(search, index, sure, [each for each in found if each.fit.varies])
    if ranked and ranked[0] is not sure:
        return _choice(search, index, ranked[0], ranked)._replace(otherwise=safe)
    return safe


def _choice(search: Search, index: int, best: Candidate, others: list[Candidate]) -> Choice:
    reading, task = best.reading, search.solution.task
    outsiders = [*best.outsiders]
    if reading.shape is None and not search.shapes.is_ordinary(index):
        shape = Shape(names_of(task, index), newline=False, untouched=tuple(task.files))
        outsiders.append(Guess(shape, called=(task.parts[index].function, 1)))
    elif search.has_twin(index, reading):
        outsiders.append(reading.twin())
    if not search.evidence.fresh[index]:
        outsiders += (each.reading for each in others if each.answers != best.answers)
    differing = (e for e in search.found[index] if e.fit.varies and e.answers != best.answers)
    choice = Choice(
        reading,
        is_proven=best.fit.is_flawless and not best.rivals,
        is_alone=reading.shape is None and (best.fit.is_confirmed or not any(differing)),
        rivals=best.rivals,
        outsiders=tuple(dict.fromkeys(outsiders)),
        doubles=_doubles(search, index, best) if best.fit.is_confirmed else (),
    )
    if not best.is_leftover:
        return choice
    doubted = choice._replace(rivals=(*choice.rivals, missing(task.parts[index], is_silent=True)))
    return doubted if search.evidence.fresh[index] else choice._replace(otherwise=doubted)


def _doubles(search: Search, index: int, best: Candidate) -> tuple[Guess, ...]:
    """Returns the readings that agree with the best. Fresh inputs rule out other ways in."""
    equal = (e.reading for e in search.found[index] if e is not best and e.answers == best.answers)
    has_fresh = bool(search.evidence.fresh[index])
    return *best.doubles, *(e for e in equal if e.shape == best.reading.shape or not has_fresh)


def _is_answered(search: Search, index: int) -> bool:
    """Returns whether a part has a reading that needs no trial, and gives some answer."""
    ranks = _Ranks(search, index)
    return any(
        each.fit.is_confirmed or ranks.of(each) not in (_NO_READING, _ON_TRIAL)
        for each in search.found[index]
    )


_NO_READING, _WITHOUT_ANSWERS, _ON_TRIAL, _STATED, _AS_OTHER_PARTS, _ON_THE_SCREEN = range(6)


class _Ranks:
    """Weighs candidates that the evidence does not confirm, as those of a wrong solution are."""

    def __init__(self, search: Search, index: int) -> None:
        self._found, self._has_fresh = search.found[index], bool(search.evidence.fresh[index])
        self._function = spelling(search.solution.task.parts[index].function)
        others = (each for other, found in search.found.items() if other != index for each in found)
        self._proven = {_manner(each.reading) for each in others if each.fit.is_confirmed}

    def of(self, candidate: Candidate) -> int:
        reading, fit, is_sure = candidate.reading, candidate.fit, candidate.trust is Trust.SURE
        if candidate.trust is Trust.NONE and not self._is_stated(reading):
            return _NO_READING
        if is_sure and fit.varies and reading.is_whole:
            # What its author sees shows how a function is meant to be called.
            agrees = (e.answers == candidate.answers for e in self._found if not e.reading.shape)
            return _WITHOUT_ANSWERS if any(agrees) else _ON_THE_SCREEN
        if _manner(reading) in self._proven and not reading.unseen:
            return _AS_OTHER_PARTS
        if is_sure or self._is_stated(reading):
            return _STATED if fit.varies else _WITHOUT_ANSWERS
        return _ON_TRIAL if fit.varies and (fit.passed or not self._has_fresh) else _NO_READING

    def order(self, candidate: Candidate) -> tuple[int, ...]:
        fit = candidate.fit
        is_called = not candidate.reading.is_whole
        return self.of(candidate), fit.varies, is_called, fit.passed, bool(fit.answered)

    def _is_stated(self, reading: Guess) -> bool:
        if reading.shape is None:
            return True
        name, count = reading.called or ("", 0)
        return reading.shape.form is Form.TEXT and (spelling(name), count) == (self._function, 1)


def _manner(reading: Guess) -> object:
    """Returns how a reading calls the code, whichever part that is for."""
    if (shape := reading.shape) is None:
        return "", Form.TEXT, True
    # The usual names of each part's function make one manner, and any other name its own.
    routine = "" if len(shape.names) > 2 else shape.names
    return routine, shape.form, shape.newline
