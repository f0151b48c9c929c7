"""Decides, on the visible cases and once for all, how to read a program that takes a text."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.execution.model import Language, Outcome, Program, Run, Stop
from grader.execution.printed import Scanner, Selector, Style
from grader.execution.reply import Reply, read_reply
from grader.judging import shapes
from grader.judging.failures import Sources
from grader.judging.judge import is_right, judge
from grader.judging.key import Case, Part, Task
from grader.judging.reading import NO_ANSWER, Reading, Shape
from grader.judging.results import Example, Finding, Verdict
from grader.judging.runner import Runner
from grader.judging.selecting import Gap, Sample, Selection
from grader.wording import message

_MAX_EXAMPLES = 4
_DOWNLOADING = re.compile(r"aocd|aoc_?\w*|advent\w*|requests|httpx|urllib3|dotenv")
_TAKES_TEXT = r"\s*\(\s*(text|input\w*|eingabe|raw\w*|s|content|inhalt)\s*[,:)]"
_STOPPED = (Stop.TIME, Stop.WALL, Stop.MEMORY, Stop.OUTPUT)


class Unread(NamedTuple):
    """No reading: every case gets this finding."""

    finding: Finding
    examples: dict[str, Example] | None = None


class _Try(NamedTuple):
    case: Case
    outcome: Outcome
    reply: Reply | None


class _Candidate(NamedTuple):
    reading: Reading
    answers: list[Any]
    passed: int

    @property
    def answered(self) -> int:
        return sum(each is not NO_ANSWER and each is not None for each in self.answers)

    @property
    def is_perfect(self) -> bool:
        return self.passed == len(self.answers)

    @property
    def is_whole(self) -> bool:
        return bool(self.reading.shape and self.reading.shape.is_whole)


class _Settled(Exception):
    """Nothing can be learnt: the program does not compile, or the grader failed."""


class Decision:
    def __init__(self, runner: Runner, program: Program, sources: Sources, task: Task) -> None:
        self._runner, self._program, self._sources, self._task = runner, program, sources, task
        self._outcomes: dict[Run, Outcome] = {}
        self._examples = {
            index: [case for case in part.cases if case.run.shown][:_MAX_EXAMPLES]
            for index, part in enumerate(task.parts)
            if task.reads_programs and part.cases and all(map(_is_puzzle, part.cases))
        }
        self._found: dict[int, list[_Candidate]] = {index: [] for index in self._examples}
        self._gaps: dict[int, Gap] = {}
        self._misfits: set[int] = set()
        self._first_whole: list[_Try] = []

    def readings(self, parts: Sequence[Part]) -> list[Reading | Unread]:
        indices = [self._task.parts.index(part) for part in parts]
        own = [index for index in indices if self._examples.get(index)]
        try:
            self._search(own)
            decided = {index: self._best(index) or self._unread(index, own) for index in own}
            blind = [index for index in indices if self._examples.get(index) == []]
            decided |= self._without_examples(blind, any(self._found.values()))
        except _Settled as settled:
            decided = dict.fromkeys(indices, settled.args[0])
        return [decided.get(index, Reading()) for index in indices]

    @property
    def outcomes(self) -> dict[Run, Outcome]:
        """What was run on the way, so that it need not run again."""
        return self._outcomes

    def _search(self, own: list[int]) -> None:
        for search in (self._plain, self._named, self._whole, self._shared):
            if waiting := [i for i in own if not any(c.is_perfect for c in self._found[i])]:
                search(waiting, own)

    def _plain(self, waiting: list[int], own: list[int]) -> None:
        for index in waiting:
            if self._mentions([self._task.parts[index].function]):
                tries = self._try(Reading(), self._examples[index])
                if not any(
                    each.reply and (each.reply.absent or each.reply.misfit) for each in tries
                ):
                    self._add(index, Reading(), tries)

    def _named(self, waiting: list[int], own: list[int]) -> None:
        for index in waiting:
            names = shapes.names_of(self._task, index)
            stuck = self._found[index] and _were_stopped(
                self._try(Reading(), self._examples[index])
            )
            if stuck and not shapes.own_data(self._program, self._task):
                continue  # Another form of the input would cost the time limit again.
            if self._mentions(names):
                self._functions(index, names, [index])

    def _shared(self, waiting: list[int], own: list[int]) -> None:
        """One function for all parts, or for the one part of this file."""
        names: tuple[str, ...] = shapes.SHARED_NAMES
        if self._program.language is Language.JAVA:
            names = tuple(name for name in names if name != "main")
        for index in waiting:
            if not self._found[index] and self._mentions(names):
                self._functions(index, (names[0], *names), own)

    def _functions(self, index: int, names: tuple[str, ...], answers_for: list[int]) -> None:
        examples = self._examples[index]
        planned = list(shapes.function_shapes(names, self._task, self._program, examples))
        takes_input = True
        for shape in planned:
            if shape.form != "text" and not takes_input:
                continue
            reading = Reading(shape, others=self._cases_of(range(index)) if shape.earlier else ())
            tries = self._try(reading, examples)
            replies = [each.reply for each in tries if each.reply]
            if any(reply.absent for reply in replies):
                return
            called = next((reply.called for reply in replies if reply.called), None)
            takes_input = called[1] > 0 if called else any(reply.misfit for reply in replies)
            if called and not takes_input and not shape.earlier and index and len(answers_for) == 1:
                earlier = tuple(shapes.names_of(self._task, each) for each in range(index))
                planned += [shape._replace(earlier=earlier)] * self._mentions(earlier[0])
            if any(reply.misfit for reply in replies):
                self._misfits.add(index)
            elif called or _were_stopped(tries):
                for each in self._takings(
                    index, reading._replace(called=called), tries, answers_for
                ):
                    if self._add(index, each, tries).is_perfect:
                        return
            if _were_stopped(tries):
                return

    def _takings(
        self, index: int, reading: Reading, tries: list[_Try], answers_for: list[int]
    ) -> Iterator[Reading]:
        """The ways to take a function's answer: returned, as one of several, or printed."""
        values = [reading.answer(*each) for each in tries]
        returned = [value for value in values if value is not NO_ANSWER and value is not None]
        several = type(self._examples[index][0].expected) not in (list, tuple) and any(
            type(value) in (list, tuple) and len(value) == len(self._task.parts)
            for value in returned
        )
        if reading.called and not reading.called[1] and _ignore_input(tries, any(returned)):
            self._gaps[index] = Gap.UNCLEAR
        elif several:
            yield reading._replace(element=index)
        elif returned:
            if answers_for == [index] or self._passed(values, tries):
                yield reading
            else:
                self._gaps.setdefault(index, Gap.UNCLEAR)
        else:
            selection, styled = self._selection(tries, [index])
            chosen = selection.choose(list(self._examples), answers_for)[index]
            if isinstance(chosen, Selector):
                yield reading._replace(selector=chosen, known=_surroundings(styled))
            if answers_for == [index]:
                yield reading

    def _whole(self, waiting: list[int], own: list[int]) -> None:
        examples = list({c.text: c for each in self._examples.values() for c in each}.values())
        source = self._sources[self._program.entry]
        for shape in shapes.whole_shapes(self._task, self._program, source):
            tries = []
            for case in examples:
                part = next(index for index, cases in self._examples.items() if case in cases)
                others = self._cases_of([index for index in self._examples if index != part])
                tries += self._try(Reading(shape, others=others), [case])
            self._first_whole = self._first_whole or tries
            if any(each.reply and each.reply.absent for each in tries):
                return
            if not _ignore_input(tries, shape.form != "text"):
                self._read_whole(shape, tries, waiting, own)
            settled = all(any(each.is_perfect for each in self._found[i]) for i in waiting)
            if settled or _were_stopped(tries):
                return

    def _read_whole(
        self, shape: Shape, tries: list[_Try], waiting: list[int], own: list[int]
    ) -> None:
        selection, samples = self._selection(tries, waiting)
        chosen = selection.choose(list(self._examples), own)
        selectors = [each for each in chosen.values() if isinstance(each, Selector)]
        if not any(not selection.is_constant(each) for each in selectors):
            expected = [set(map(repr, (c.expected for c in self._examples[i]))) for i in waiting]
            if not selectors or all(len(answers) > 1 for answers in expected):
                return  # It prints nothing to go by, or the same whatever the input.
        worked_on = [index for index, each in chosen.items() if each is not Gap.ABSENT]
        for index in waiting:
            later = [other for other in worked_on if other > index]
            reading = Reading(
                shape,
                known=_surroundings(samples),
                others=self._cases_of([other for other in worked_on if other != index]),
                later=frozenset(later),
                later_size=max((len(case.text) for case in self._cases_of(later)), default=0),
            )
            own_tries = [
                t._replace(case=c)
                for c in self._examples[index]
                for t in tries
                if t.case.text == c.text
            ]
            if isinstance(selector := chosen[index], Selector):
                self._add(index, reading._replace(selector=selector), own_tries)
            elif selector is Gap.UNSEEN:
                last = Selector(selectors[0].style, None, None, None, -1)
                unseen = reading._replace(selector=last, unseen=True)
                self._found[index].append(_Candidate(unseen, [NO_ANSWER] * len(own_tries), 0))
            else:
                self._gaps.setdefault(index, selector)

    def _selection(self, tries: list[_Try], waiting: list[int]) -> tuple[Selection, list[Sample]]:
        words = any(type(case.expected) not in (int, float) for case in self._examples[waiting[0]])
        # An answer can equal a short input, so only what is followed by more is an echo.
        echo = all(
            re.search(rf"(?m)^{re.escape(each.case.text.strip())}\s*\n.", each.outcome.printed)
            for each in tries
        )
        style = Style(words, echo)
        samples = [
            Sample(
                case.text,
                Scanner(style, case.text).items(outcome.lines),
                outcome.stop is Stop.ENDED and not (reply and reply.failure),
                {
                    i: c.expected
                    for i, cs in self._examples.items()
                    for c in cs
                    if c.text == case.text
                },
            )
            for case, outcome, reply in tries
        ]
        return Selection(samples, style, self._sources[self._program.entry]), samples

    def _best(self, index: int) -> Reading | None:
        found = self._found[index]
        proven = {_manner(c.reading) for cs in self._found.values() for c in cs if c.is_perfect}
        whole = [each.answers for each in found if each.is_whole and each.answered]
        name = self._task.parts[index].function
        takes_text = self._program.language is Language.JAVA or re.search(
            re.escape(name) + _TAKES_TEXT, self._sources[self._program.entry]
        )

        def merit(each: _Candidate) -> tuple[int, ...]:
            # A function that is given the wrong form can return nonsense without failing. What
            # the whole program prints shows how its author meant it to be called.
            meant = each.answers in whole or bool(takes_text and not each.is_whole)
            return each.passed, each.answered, _manner(each.reading) in proven, meant

        best = max(found, key=merit, default=None)
        if best is None or (not best.answered and self._downloads(best.reading, index)):
            return None
        return best.reading

    def _unread(self, index: int, own: list[int]) -> Reading | Unread:
        part, tries = self._task.parts[index], self._first_whole
        others_found = any(self._found[other] for other in own if other != index)
        downloads = self._downloads(Reading(), index) if self._found[index] else _download(tries)
        if others_found and not downloads and index in self._misfits - self._gaps.keys():
            return Reading()
        is_blank = not re.search(r"(?m)^\s*[^\s#/*]", self._sources[self._program.entry])
        if not downloads and (
            is_blank or (others_found and self._gaps.get(index) is not Gap.UNCLEAR)
        ):
            reason = "no_answer_for_part" if self._gaps.get(index) else "no_function"
            java = self._program.language is Language.JAVA and reason == "no_function"
            reason_text = message(reason + "_java" * java, function=part.function)
            return Unread(Finding(Verdict.MISSING, reason_text))
        reason = "unread_output"
        if downloads:
            reason = "unread_download"
        elif not any(each.outcome.lines.strip() for each in tries):
            reason = "unread_silent"
        elif _ignore_input(tries, True):
            reason = "unread_input"
        cases = {case.text: case for case in self._examples[index]}
        shown = [
            judge(cases[each.case.text], each.outcome, self._sources, self._program, Reading())[0]
            for each in tries
            if each.case.text in cases
        ]
        trace = next((each.finding.trace for each in shown if each.finding.trace), None)
        examples = {e.id: e.example._replace(call="", got=None) for e in shown if e.example}
        failed = [
            each.finding for each in shown if each.finding.verdict is not Verdict.WRONG_ANSWER
        ]
        text = message(reason, file=self._program.entry, function=part.function)
        if reason == "unread_silent" and failed and any(_has_failed(each) for each in tries):
            text = message("unread_failed", file=self._program.entry, cause=failed[0].reason)
        return Unread(Finding(Verdict.NOT_GRADED, text, None, trace), examples)

    def _without_examples(self, blind: list[int], any_found: bool) -> dict[int, Reading | Unread]:
        """With nothing to try shapes on, only a function that returns its answer can be read."""
        decided: dict[int, Reading | Unread] = {}
        for index in blind:
            part = self._task.parts[index]
            fed = Reading(Shape((part.function,), untouched=tuple(self._task.files)))
            [plain] = self._try(Reading(), part.cases[:1])
            if plain.reply and plain.reply.misfit:
                decided[index] = fed._replace(called=(part.function, 0))
            elif not self._mentions([part.function]):
                reason = message(
                    "unread_no_examples", file=self._program.entry, function=part.function
                )
                decided[index] = Unread(Finding(Verdict.NOT_GRADED, reason))
        if any_found or sum(isinstance(each, Unread) for each in decided.values()) < len(blind):
            return {index: each for index, each in decided.items() if isinstance(each, Reading)}
        return decided

    def _downloads(self, reading: Reading, index: int) -> bool:
        return _download(self._try(reading, self._examples[index]))

    def _try(self, reading: Reading, cases: Sequence[Case]) -> list[_Try]:
        runs = [reading.run(case) for case in cases]
        new = [run for run in runs if run not in self._outcomes]
        self._outcomes |= zip(new, self._runner.outcomes(self._program, new), strict=True)
        outcomes = [self._outcomes[run] for run in runs]
        for case, outcome in zip(cases, outcomes, strict=True):
            if outcome.stop is Stop.UNCOMPILED:
                raise _Settled(Reading())
            if outcome.stop is Stop.FAILED:
                result, _ = judge(case, outcome, self._sources, self._program, reading)
                raise _Settled(Unread(result.finding))
        return [_Try(c, o, read_reply(o.reply)) for c, o in zip(cases, outcomes, strict=True)]

    def _add(self, index: int, reading: Reading, tries: list[_Try]) -> _Candidate:
        answers = [reading.answer(*each) for each in tries]
        self._found[index].append(_Candidate(reading, answers, self._passed(answers, tries)))
        return self._found[index][-1]

    def _passed(self, answers: list[Any], tries: list[_Try]) -> int:
        language = self._program.language
        return sum(is_right(t.case, a, language) for a, t in zip(answers, tries, strict=True))

    def _cases_of(self, parts: Sequence[int]) -> tuple[Case, ...]:
        groups = (group for index in parts for group in self._task.parts[index].groups)
        return tuple(
            case for group in groups if group.points for case in group.cases if case.is_text
        )

    def _mentions(self, names: Sequence[str]) -> bool:
        """The entry may have it from elsewhere, by `import *` or by inheritance."""
        entry = self._sources[self._program.entry]
        borrows = re.search(r"\bimport\s*\*|\bextends\b", entry)
        return shapes.is_mentioned(names, "\n".join(self._sources.values()) if borrows else entry)


def _is_puzzle(case: Case) -> bool:
    return case.is_text and case.is_simple and not case.run.console


def _manner(reading: Reading) -> tuple[bool, str, bool]:
    shape = reading.shape or Shape(("plain",))
    return shape.is_whole, shape.form, shape.newline


def _were_stopped(tries: list[_Try]) -> bool:
    return any(each.outcome.stop in _STOPPED for each in tries)


def _has_failed(attempt: _Try) -> bool:
    return attempt.outcome.stop is not Stop.ENDED or bool(attempt.reply and attempt.reply.failure)


def _ignore_input(tries: list[_Try], answers: bool) -> bool:
    """Whether it answered without looking. An unfinished `return 0` is no answer."""
    return answers and all(
        t.reply and not t.reply.read and t.outcome.stop is Stop.ENDED for t in tries
    )


def _download(tries: list[_Try]) -> bool:
    failures = (each.reply.failure for each in tries if each.reply and each.reply.failure)
    return any(f.blocked == "network" or _DOWNLOADING.fullmatch(f.module) for f in failures)


def _surroundings(samples: list[Sample]) -> frozenset[tuple[str, str]]:
    return frozenset((item.before, item.after) for sample in samples for item in sample.items)
