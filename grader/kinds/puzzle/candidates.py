"""Tries the shapes of a program, until each part has a reading that is right on all evidence."""

from collections.abc import Iterable, Sequence

from grader.key.model import Case
from grader.kinds.puzzle.feeding import Form, Shape
from grader.kinds.puzzle.names import part_named
from grader.kinds.puzzle.printed import Scanner, Selector, Style
from grader.kinds.puzzle.reading import Guess
from grader.kinds.puzzle.shapes import Shapes
from grader.kinds.puzzle.sieve import KEPT_REPEATS
from grader.kinds.puzzle.takings import Candidate, Silence, Takings, Trust
from grader.kinds.puzzle.trials import Evidence, has_failed, ignore_input, tried, were_stopped
from grader.kinds.trial import NO_ANSWER, Solution, Trial

_FAILURES_IN_A_ROW = 6


class Search:
    def __init__(self, solution: Solution, evidence: Evidence, own: Sequence[int]) -> None:
        """Finds candidates for the parts that the program is meant to answer, by index."""
        self.solution, self.evidence, self.own = solution, evidence, own
        self.shapes = Shapes(solution, [c for each in evidence.examples.values() for c in each])
        self.found: dict[int, list[Candidate]] = {index: [] for index in own}
        self.silences: dict[int, Silence] = {}
        self.misfits: set[int] = set()
        """The parts whose function, under the task's own name, does not take a text."""
        self.stubs: dict[int, Guess] = {}
        """For a part whose own routine only says that it is not written yet: how it is called."""
        self.whole_trials: list[Trial] = []
        """Of the first way to run the whole program."""
        for step in (self._stated, self._named, self._whole, self._others):
            for index in own:
                if not any(each.fit.is_flawless for each in self.found[index]):
                    step(index)

    def _stated(self, index: int) -> None:
        if not self.shapes.has_stated(index):
            return
        trials = self._gathered(Guess(), self.evidence.cases(index))
        replies = [each.reply for each in trials if each.reply]
        if any(reply.misfit for reply in replies):
            self.misfits.add(index)
        elif not any(reply.absent for reply in replies):
            stated = Takings(Guess(), trials, self.evidence).candidate(index, Guess(), Trust.SURE)
            # A script that fails to load may only have a variable of that name.
            self.found[index] += [stated] * bool(stated.fit.answered or self.shapes.defines(index))

    def _named(self, index: int) -> None:
        stated = self._gathered(Guess(), self.evidence.examples[index]) if self.found[index] else []
        # Another form would cost the time limit again, unless the time went on its own input.
        is_stuck = were_stopped(stated) and not self.shapes.own_data
        if not (is_stuck or _are_unwritten(stated)):
            self._family(index, self.shapes.named(index), is_shared=False)

    def _whole(self, index: int) -> None:
        if not (self.shapes.is_ordinary(index) and self.found[index]):
            self._family(index, self.shapes.whole(index), is_shared=True)

    def _others(self, index: int) -> None:
        has_run = bool(self.silences) or were_stopped(self.whole_trials)
        has_run |= any(c.reading.is_whole for each in self.found.values() for c in each)
        for shapes in self.shapes.others(index, has_run):
            found = self.found[index]
            good = (c.fit.is_confirmed or (c.trust is Trust.SURE and c.fit.varies) for c in found)
            # With only the examples to go by, another routine may be as flawless as this one.
            seeks_double = self.evidence.is_scant(index) and any(c.fit.is_flawless for c in found)
            if any(good) and not seeks_double:
                return
            if self.shapes.is_ordinary(index) and found:
                return
            self._family(index, shapes, is_shared=not part_named(shapes[0].names[0]))

    def _family(self, index: int, shapes: Iterable[Shape], is_shared: bool) -> None:
        """Tries the ways into one routine, until one is shown to be the way."""
        seen: set[object] = set()
        for shape in shapes:
            reading = self._reading(index, shape, is_shared and shape.switch is None)
            trials = self._gathered(reading, self._cases(index, reading, with_fresh=False))
            if shape.is_whole:
                self.whole_trials = self.whole_trials or trials
            if any(each.reply and each.reply.absent for each in trials):
                return
            if any(each.reply and each.reply.misfit for each in trials):
                continue
            is_first, is_new = not seen, _behaviour(reading, trials) not in seen
            seen.add(_behaviour(reading, trials))
            new = self._with_twin(index, reading, trials, is_first) if is_new or is_first else []
            self.found[index] += new
            if any(each.fit.is_confirmed for each in new) or were_stopped(trials):
                return
            if _are_unwritten(trials):
                self.stubs |= {} if is_shared else {index: reading}
                return

    def _with_twin(
        self, index: int, reading: Guess, trials: list[Trial], is_first: bool
    ) -> list[Candidate]:
        """Returns a reading's candidates, and if need be those without the last line break."""
        found = self._candidates(index, reading, is_first)
        if any(each.fit.is_flawless for each in found) or were_stopped(trials):
            return found
        if self.has_twin(index, reading) and (found or any(map(has_failed, trials)) or is_first):
            found += self._candidates(
                index, reading.twin(), is_first and bool(found or not self.silences)
            )
        return found

    def has_twin(self, index: int, reading: Guess) -> bool:
        shape = reading.shape
        if shape is None or (shape.form is Form.TEXT and self.shapes.is_ordinary(index)):
            return False
        return shape.heeds_newline

    def _candidates(self, index: int, reading: Guess, is_likely: bool) -> list[Candidate]:
        trials = self._gathered(reading, self._cases(index, reading, with_fresh=False))
        if is_likely or not all(map(has_failed, trials)):
            trials = self._gathered(reading, self._cases(index, reading, with_fresh=True))
        called = next((t.reply.called for t in trials if t.reply and t.reply.called), None)
        if called and not reading.is_whole:
            reading = reading._replace(called=called)
        assert reading.shape
        takings = Takings(reading, trials, self.evidence)
        found = [] if reading.is_whole else list(takings.returned(index))
        if reading.shape.form is Form.PATH and not reading.is_whole and ignore_input(trials):
            return []  # It took the file's name for the input.
        if not any(each.fit.varies and _is_plain(each) for each in found):
            printed = takings.printed(index, self.own if reading.is_shared else [index])
            if isinstance(printed, Silence) and reading.is_shared:
                self.silences.setdefault(index, printed)
            found[:0] = [printed] if isinstance(printed, Candidate) else []
        return [self._weighed(each, trials) for each in found]

    def _weighed(self, candidate: Candidate, trials: list[Trial]) -> Candidate:
        """Returns a returned value's candidate with the trust that the way of calling earns."""
        reading = candidate.reading
        if reading.selector or candidate.trust is Trust.NONE:
            return candidate
        takes_nothing = reading.called is not None and not reading.called[1]
        is_for_any = reading.is_shared and reading.element is None and len(self.own) > 1
        is_written_in = not candidate.fit.varies and any(
            each is not NO_ANSWER and each not in (None, 0, -1, 1) for each in candidate.answers
        )
        if is_for_any or (takes_nothing and is_written_in and ignore_input(trials)):
            return candidate._replace(trust=Trust.NONE)
        is_sure = candidate.fit.is_near or (takes_nothing and candidate.fit.varies)
        return candidate._replace(trust=Trust.SURE) if is_sure else candidate

    def _reading(self, index: int, shape: Shape, is_shared: bool) -> Guess:
        parts = self.solution.task.parts
        others = [each for each in self.evidence.examples if each != index] if is_shared else []
        others = others or [each for each in range(index) if shape.earlier]
        return Guess(shape, others=tuple(case for each in others for case in parts[each].counted))

    def _cases(self, index: int, reading: Guess, with_fresh: bool) -> list[Case]:
        """Returns the part's evidence, and all examples if the run works on other parts too."""
        others = self.evidence.examples.values() if reading.is_shared else ()
        cases = (*self.evidence.examples[index], *(case for each in others for case in each))
        first: dict[str, Case] = {}
        for case in (*cases, *(self.evidence.fresh[index] if with_fresh else ())):
            first.setdefault(case.text, case)
        return list(first.values())

    def _gathered(self, reading: Guess, cases: Sequence[Case]) -> list[Trial]:
        """Returns trials of as many cases as are worth their time."""
        trials = tried(self.solution, reading, cases[:_FAILURES_IN_A_ROW])
        if not were_stopped(trials):
            is_hopeless = all(has_failed(each) and not each.outcome.lines for each in trials)
            return trials + tried(
                self.solution, reading, () if is_hopeless else cases[len(trials) :]
            )
        if len(trials) > 1:
            return trials + tried(self.solution, reading, cases[len(trials) :])
        # It is stuck in a later part, so the other runs end after as many values as this printed.
        count = len(_values(trials[0]))
        if not (reading.is_shared and 0 < count < KEPT_REPEATS):
            return trials
        hurried = reading._replace(selector=Selector(Style(), position=count - 1))
        return trials + tried(self.solution, hurried, cases[1:])


def _values(trial: Trial) -> list[str]:
    items = Scanner(Style(), "").items(trial.outcome.lines)
    return [item.text for item in items if not item.is_timing]


def _behaviour(reading: Guess, trials: list[Trial]) -> object:
    """Returns what is equal for two ways into a routine that make no difference to it."""
    if all(map(has_failed, trials)):
        return reading  # Either may be only a line break away from working.
    return repr([(_values(each), each.reply and each.reply.values) for each in trials])


def _is_plain(candidate: Candidate) -> bool:
    return candidate.trust is not Trust.NONE or candidate.fit.is_confirmed


def _are_unwritten(trials: list[Trial]) -> bool:
    failures = [(each, each.reply and each.reply.failure) for each in trials]
    return bool(trials) and all(f and t.solution.language.voice.is_stub(f) for t, f in failures)
