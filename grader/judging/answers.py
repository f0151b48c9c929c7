"""Builds the answer key: has the reference answer each group's inputs."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from grader import values
from grader.course import model
from grader.course.load import TASKS_FILE
from grader.errors import Problem
from grader.execution.model import (
    KEPT_CONSOLE,
    WHOLE_PROGRAM,
    Call,
    Console,
    Limits,
    Outcome,
    Role,
    Run,
    Stop,
)
from grader.execution.reply import Failure, read_reply
from grader.judging import key, output
from grader.judging.checking import CHECKER, checker_run
from grader.judging.compare import Comparison, same, without_tuples
from grader.judging.exceptions import is_a
from grader.judging.exercises import program_ended_well
from grader.judging.given import Input
from grader.judging.inputs import Inputs
from grader.judging.reference import SOLUTION, Absent, Fault, Reference, read_tree
from grader.judging.runner import Runner
from grader.judging.show import show
from grader.judging.snippets import JAVA_NAMES

DEFAULT_LIMITS = Limits(time=2.0, memory=256, output=64)


@dataclass
class GroupAnswers:
    """One group on its way into the key."""

    course: model.Course
    task: model.Task
    part: model.Part
    group: model.Group
    reference: Reference
    inputs: list[Input] = field(default_factory=list)
    cases: list[key.Case] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def fill(self, runner: Runner) -> "GroupAnswers":
        origin = (self.course, self.task, self.part, self.group, self.reference)
        self.inputs = Inputs(*origin, self.problems).collect(runner)
        if self.reference.solution:
            self._answer(runner)
        if self.part.checker and not self.problems:
            self._try_checker(self.part.checker, runner)
        return self

    def name(self, number: int) -> str:
        return f"case {self.group.id}-{number} of {self.part.id}"

    def answered(
        self, inputs: Sequence[Input], like: key.Part, limits: Limits, runner: Runner
    ) -> Iterator[tuple[key.Case | None, float]]:
        """Visible cases for inputs that are not the group's. None where the reference fails.

        Each comes with the CPU time that the reference took.
        """
        runs = [self._run(given, limits)._replace(shown=True) for given in inputs]
        for given, run, outcome in zip(inputs, runs, self._ask(inputs, runs, runner), strict=True):
            try:
                case = self._case("", given, run, outcome)
            except Fault:
                yield None, outcome.cpu
            else:
                yield (
                    _finished(case, like.procedures, like.cases[0].printed is not None),
                    outcome.cpu,
                )

    def _ask(self, inputs: Sequence[Input], runs: list[Run], runner: Runner) -> Iterator[Outcome]:
        adapted = [
            self.reference.adapted(run, self._is_text(given))
            for run, given in zip(runs, inputs, strict=True)
        ]
        return runner.outcomes(self.reference.program(self.reference.solution), adapted)

    def _answer(self, runner: Runner) -> None:
        solution, limits = self.reference.solution, self._limits()
        runs = [self._run(given, limits) for given in self.inputs]
        outcomes = self._ask(self.inputs, runs, runner)
        for number, (given, run) in enumerate(zip(self.inputs, runs, strict=True), 1):
            try:
                case = self._case(f"{self.group.id}-{number}", given, run, next(outcomes))
            except Fault as fault:
                line = self.part.line("function") if isinstance(fault, Absent) else given.line
                self.problems.append(
                    self.reference.problem(fault, solution, line, self.name(number))
                )
                if fault.place and number < len(self.group.cases):
                    continue  # The next written case may have a fault of its own.
                return
            if given.expect:
                self._check_expectation(case, values.loads(given.expect), given.line)
            self.cases.append(case)

    def _is_text(self, given: Input) -> bool:
        return given.text is not None and not self.part.program

    def _run(self, given: Input, limits: Limits) -> Run:
        part, console = self.part, None
        if part.program or given.files or part.writes:
            console = Console((given.text or "") * part.program, given.files, part.writes)
        role = (
            Role.NEW
            if part.class_name
            else Role.WATCHED
            if part.changes + part.keeps
            else Role.PLAIN
        )
        calls = [Call(part.subject, given.arguments, keywords=given.keywords, role=role)]
        if given.keywords != "{}":
            calls[0] = calls[0]._replace(in_order=self.reference.in_order(calls[0]))
        for name, args in given.calls:
            aliases = (name, JAVA_NAMES.get(name, f"get_{name}"))
            calls.append(Call(name, args, aliases=aliases, role=Role.METHOD))
        if part.program:
            calls = [Call(WHOLE_PROGRAM, "[]")]
        return Run(tuple(calls), limits, self.group.visible, console=console)

    def _case(self, name: str, given: Input, run: Run, outcome: Outcome) -> key.Case:
        part, reply = self.part, read_reply(outcome.reply)
        comparison = Comparison(part.tolerance, part.ignore_order)
        written = json.loads(outcome.files or "{}").items()
        files = {file: text and output.tidy(text) for file, text in written}
        case = key.Case(
            name, run, None, self._is_text(given), comparison, part.is_simple, files=files
        )
        if not part.program:
            case = replace(case, printed=output.tidy(outcome.printed))
        if part.program and program_ended_well(outcome, reply):
            if len(outcome.printed.encode()) > KEPT_CONSOLE // 2:
                raise Fault(f"it prints more than the limit of {KEPT_CONSOLE >> 11} KiB")
            return replace(case, expected=output.without_prompts(outcome.printed, self._asks()))
        may_raise = part.raises and outcome.stop is Stop.ENDED and not part.class_name
        if may_raise and reply and reply.failure and not reply.loading:
            return replace(case, raised={0: self._declared(reply.failure)})
        expected = self.reference.value(run, outcome)
        assert reply
        if part.class_name:
            if reply.opaque:
                method = run.calls[min(reply.opaque)].function
                raise Fault(f"`{method}` returns something that is not plain data")
            raised = {step: self._declared(failure) for step, failure in reply.raised.items()}
            return replace(case, expected=list(reply.values), raised=raised)
        before = values.loads(run.calls[0].args)
        if any(number > len(before) for number in part.changes + part.keeps):
            raise Fault("`changes` or `keeps` names an argument that the case does not have")
        if any(not same(before[n - 1], reply.arguments[n - 1]) for n in part.keeps):
            raise Fault("it changes an argument that `keeps` names")
        arguments = {n - 1: reply.arguments[n - 1] for n in part.changes + part.keeps}
        kept = frozenset(number - 1 for number in part.keeps)
        return replace(case, expected=expected, arguments=arguments, kept=kept)

    def _asks(self) -> bool:
        """Whether the reference prompts by `input("...")`, so that all it prints is output."""
        return bool(
            re.search(rb"\binput\(\s*[^)\s]", self.reference.files[self.reference.solution])
        )

    def _declared(self, failure: Failure) -> str:
        for name in self.part.raises:
            if is_a(failure.kinds, name):
                return name
        raise self.reference.fault(failure)

    def _check_expectation(self, case: key.Case, stated: object, line: int) -> None:
        answer = case.expected[-1] if self.part.class_name else case.expected
        answer = case.raised.get(len(case.run.calls) - 1, answer)
        if self.part.program:
            stated = output.tidy(str(stated))
        if not case.comparison.accepts(without_tuples(answer), without_tuples(stated)):
            cause = f"`expect` is {show(stated, 80)}, but the reference answers {show(answer, 80)}"
            self.problems.append(Problem(TASKS_FILE, line, cause))

    def _try_checker(self, checker: str, runner: Runner) -> None:
        """Only that it is there. One that fails on some answer must not stop a whole class."""
        line = self.part.line("checker")
        if CHECKER not in self.reference.files:
            cause = (
                f"the checker `{checker}` needs {self.reference.name}/{CHECKER}, which is missing"
            )
            self.problems.append(Problem(TASKS_FILE, line, cause))
            return
        for case in self.cases[:1]:
            run = checker_run(checker, case, case.expected)
            [outcome] = runner.outcomes(self.reference.program(CHECKER), [run])
            if (reply := read_reply(outcome.reply)) and reply.absent:
                cause = f"{self.reference.name}/{CHECKER} has no function `{checker}`"
                self.problems.append(Problem(TASKS_FILE, line, cause))

    def _limits(self) -> Limits:
        limits = DEFAULT_LIMITS
        for entry in (self.course.settings, self.task, self.part, self.group):
            if entry.limits:
                limits = limits._replace(**{k: v for k, v in entry.limits if v is not None})
        return limits


class Answers(NamedTuple):
    key: key.AnswerKey
    """Only whole if there are no problems."""
    groups: list[GroupAnswers]
    problems: list[Problem]


def build_answers(course: model.Course, runner: Runner) -> Answers:
    groups, problems = [], []
    references = {task.id: Reference.read(course.folder, task.id) for task in course.settings.tasks}
    for task in course.settings.tasks:
        reference = references[task.id]
        if not reference.solution and any(part.groups for part in task.parts):
            cause = f"{reference.name}/{SOLUTION} is missing"
            problems.append(Problem(TASKS_FILE, task.line("id"), cause))
        groups += [
            GroupAnswers(course, task, p, g, reference) for p in task.parts for g in p.groups
        ]

    # One line of the reference often fails on many cases. Once is enough to say so.
    firsts: dict[object, Problem] = {}
    for group in runner.each(lambda group: group.fill(runner), groups):
        for problem in group.problems:
            place = problem if problem.file == TASKS_FILE else (problem.file, problem.line)
            firsts.setdefault(place, problem)
    for part in (part for task in course.settings.tasks for part in task.parts):
        cases = [case for each in groups if each.part is part for case in each.cases]
        for name in part.writes:
            if cases and all(case.files.get(name) is None for case in cases):
                cause = f"the reference never writes `{name}`"
                problems.append(Problem(TASKS_FILE, part.line("writes"), cause))
    tasks = tuple(
        _task(course.settings, t, references[t.id], groups) for t in course.settings.tasks
    )
    return Answers(key.AnswerKey(course.title, tasks), groups, [*problems, *firsts.values()])


def _task(
    course: model.Settings, task: model.Task, reference: Reference, groups: list[GroupAnswers]
) -> key.Task:
    parts = tuple(
        _part(part, [each for each in groups if each.part is part]) for part in task.parts
    )
    required = course.require_function if task.require_function is None else task.require_function
    checker = reference.program(CHECKER) if any(part.checker for part in parts) else None
    title = task.title or task.id
    starters = read_tree(reference.folder / "starter")
    return key.Task(
        task.id, title, task.aliases, reference.provided, parts, not required, checker, starters
    )


def _part(part: model.Part, groups: list[GroupAnswers]) -> key.Part:
    cases = [case for each in groups for case in each.cases]
    procedures = _procedures(part, cases)
    # Printing is the job of code that has no other way to answer. Elsewhere it is debugging.
    prints = bool(procedures - {part.class_name}) and any(case.printed for case in cases)
    prints &= not (part.changes or part.writes)
    if not (prints or part.class_name or part.changes or part.writes):
        procedures = set()

    made = (
        key.Group(
            each.group.id,
            each.group.points,
            each.group.visible,
            each.group.give_up_after,
            tuple(_finished(case, procedures, prints) for case in each.cases),
            part.bonus or each.group.bonus,
            each.group.title or each.group.id,
        )
        for each in groups
    )
    rules = key.Rules(**dict(part.rules)) if part.rules else None
    manual = (Fraction(1) if part.points is None else part.points) if part.manual else None
    title = part.title or part.id
    return key.Part(
        part.id, title, part.subject, tuple(made), part.checker, rules, manual, part.bonus
    )


def _finished(case: key.Case, procedures: set[str], prints: bool) -> key.Case:
    steps = frozenset(n for n, call in enumerate(case.run.calls) if call.function in procedures)
    printed = case.printed if prints else None
    return replace(case, ignored=steps, printed=printed, is_simple=case.is_simple and not prints)


def _procedures(part: model.Part, cases: list[key.Case]) -> set[str]:
    """What is called only for its effect: the reference never returns anything from it."""
    if part.program:
        return set()
    answers = [
        (call.function, case.expected[step] if part.class_name else case.expected)
        for case in cases
        for step, call in enumerate(case.run.calls)
        if not part.class_name or step < len(case.expected)
    ]
    return {name for name, _ in answers} - {name for name, value in answers if value is not None}
