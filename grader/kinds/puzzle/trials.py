"""Tries a program out on inputs that anyone may see: a puzzle's examples, and fresh ones."""

from collections.abc import Iterable, Sequence
from itertools import islice

from grader.execution.model import Stop
from grader.execution.reply import read_reply
from grader.key.model import Case, Part
from grader.kinds.protocol import Unread
from grader.kinds.puzzle.reading import Guess
from grader.kinds.trial import Solution, Trial

_MOST_EXAMPLES = 4
_STOPPED = (Stop.TIME, Stop.WALL, Stop.MEMORY, Stop.OUTPUT)


class Settled(Exception):
    """Nothing can be learnt: the program does not compile, or the grader failed."""

    def __init__(self, reading: Guess | Unread) -> None:
        self.reading = reading


class Evidence:
    """The cases by which readings are told apart, for each part by its index."""

    def __init__(self, solution: Solution, puzzles: Sequence[Part], fresh: int) -> None:
        """Takes up to `fresh` cases for each part, beside its examples."""
        self.examples: dict[int, list[Case]] = {}
        self.fresh: dict[int, list[Case]] = {}
        self._wants_fresh = bool(fresh)
        for part in puzzles:
            index, shown = solution.task.parts.index(part), [c for c in part.cases if c.run.shown]
            self.examples[index] = shown[:_MOST_EXAMPLES]
            more = (
                (*shown[_MOST_EXAMPLES:], *solution.further(solution.task, part, 2 * fresh))
                if fresh
                else ()
            )
            self.fresh[index] = _most_telling(more, self.examples[index], fresh)

    def cases(self, index: int) -> list[Case]:
        return [*self.examples[index], *self.fresh[index]]

    def is_scant(self, index: int) -> bool:
        """Returns whether doubts called for fresh cases, and the part has none."""
        return self._wants_fresh and not self.fresh[index]


def _most_telling(cases: Iterable[Case], examples: list[Case], count: int) -> list[Case]:
    """Returns new inputs, those first whose answer no other has."""
    by_text = {case.text: case for case in cases}
    new = [case for text, case in by_text.items() if all(text != each.text for each in examples)]
    answers = [repr(case.expected) for case in (*examples, *new)]
    repeats = {c: answers[:n].count(answers[n]) for n, c in enumerate(new, len(examples))}
    return list(islice(sorted(new, key=repeats.__getitem__), count))


def tried(solution: Solution, reading: Guess, cases: Sequence[Case]) -> list[Trial]:
    """Returns a trial for each case, up to the first that passes a limit."""
    runs, known, trials = [reading.run(case) for case in cases], solution.known, []
    outcomes = solution.outcomes([run for run in dict.fromkeys(runs) if run not in known])
    for case, run in zip(cases, runs, strict=True):
        if run not in known:
            known[run] = next(outcomes)
        trial = Trial(solution, case, run, known[run], reply=read_reply(known[run].reply))
        if trial.outcome.stop is Stop.UNCOMPILED:
            raise Settled(Guess())
        if trial.outcome.stop is Stop.FAILED:
            raise Settled(Unread(trial.stop()))
        trials.append(trial)
        if were_stopped([trial]):
            break
    return trials


def were_stopped(trials: Sequence[Trial]) -> bool:
    return any(each.outcome.stop in _STOPPED for each in trials)


def has_failed(trial: Trial) -> bool:
    return trial.outcome.stop is not Stop.ENDED or bool(trial.reply and trial.reply.failure)


def ignore_input(trials: Sequence[Trial]) -> bool:
    """Returns whether all runs came to an end without taking their input."""
    return all(t.reply and not t.reply.read and t.outcome.stop is Stop.ENDED for t in trials)
