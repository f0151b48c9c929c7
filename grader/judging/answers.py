"""Builds the answer key: generates each group's inputs, and has the reference answer them."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from typing import NamedTuple

from grader import values
from grader.course import model
from grader.course.load import TASKS_FILE
from grader.errors import Problem
from grader.execution.model import Call, Limits, Run
from grader.judging import key
from grader.judging.compare import same, without_tuples
from grader.judging.reference import INPUTS, SOLUTION, Absent, Fault, Reference
from grader.judging.runner import Runner
from grader.judging.show import show
from grader.text import as_input

DEFAULT_LIMITS = Limits(time=2.0, memory=256, output=64)
AUTHORING_LIMITS = Limits(time=20.0, memory=1024, output=64)
"""For generators and `valid()`."""


class Input(NamedTuple):
    args: str
    is_text: bool
    line: int
    expect: str | None = None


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
        self.inputs = [*self._listed(), *self._generated(runner)]
        if self.reference.solution:
            self._answer(runner)
        return self

    def name(self, number: int) -> str:
        return f"case {self.group.id}-{number} of {self.part.id}"

    def _listed(self) -> Iterator[Input]:
        for case in self.group.cases:
            if case.args is not None:
                yield Input(case.args, False, case.line(), case.expect)
                continue
            text = case.input
            if case.input_file is not None:
                text = self.course.input_files.get((self.task.id, case.input_file))
            if text is not None:
                yield Input(json.dumps([as_input(text)]), True, case.line(), case.expect)

    def _generated(self, runner: Runner) -> Iterator[Input]:
        name, line = self.group.generate, self.group.line("generate")
        if not name:
            return
        if INPUTS not in self.reference.files:
            cause = f"the generator `{name}` needs {self.reference.name}/{INPUTS}, which is missing"
            self.problems.append(Problem(TASKS_FILE, line, cause))
            return
        runs = [
            Run((Call(name, f"[{size}]", self._seed(index)),), AUTHORING_LIMITS)
            for index, size in zip(range(self.group.count), cycle(self.group.size))
        ]
        outcomes = runner.outcomes(self.reference.program(INPUTS), runs)
        try:
            for run, outcome in zip(runs, outcomes, strict=True):
                made = self.reference.value(run, outcome)
                if type(made) not in (str, tuple):
                    raise Fault("it must return a text, or a tuple of arguments such as `(items,)`")
                is_text = type(made) is str
                arguments = [as_input(made)] if is_text else list(made)
                yield Input(json.dumps(values.encode(arguments)), is_text, line)
        except Fault as fault:
            self.problems.append(self.reference.problem(fault, INPUTS, line, f"`generate: {name}`"))

    def _seed(self, index: int) -> str:
        """Released courses depend on this recipe: changing it would change their cases."""
        identity = [self.course.seed, self.task.id, self.part.id, self.group.id, index]
        return hashlib.sha256(json.dumps(identity).encode()).hexdigest()

    def _answer(self, runner: Runner) -> None:
        function, limits = self.part.function or self.part.id, self._limits()
        runs = [Run((Call(function, i.args),), limits, self.group.visible) for i in self.inputs]
        solution = self.reference.solution
        outcomes = runner.outcomes(
            self.reference.program(solution),
            [
                self.reference.adapted(run, i.is_text)
                for run, i in zip(runs, self.inputs, strict=True)
            ],
        )
        for number, (given, run) in enumerate(zip(self.inputs, runs, strict=True), 1):
            try:
                expected = self.reference.value(run, next(outcomes))
            except Fault as fault:
                line = self.part.line("function") if isinstance(fault, Absent) else given.line
                problem = self.reference.problem(fault, solution, line, self.name(number))
                self.problems.append(problem)
                if fault.place and number < len(self.group.cases):
                    continue  # The next written case may have a fault of its own.
                return
            if given.expect and not same(
                without_tuples(expected), without_tuples(values.loads(given.expect))
            ):
                cause = (
                    f"`expect` is {show(values.loads(given.expect), 80)}, "
                    f"but the reference answers {show(expected, 80)}"
                )
                self.problems.append(Problem(TASKS_FILE, given.line, cause))
            self.cases.append(key.Case(f"{self.group.id}-{number}", run, expected, given.is_text))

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
    for task in course.settings.tasks:
        reference = Reference.read(course.folder, task.id)
        if not reference.solution:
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
    tasks = tuple(_task(course.settings, task, groups) for task in course.settings.tasks)
    return Answers(key.AnswerKey(course.title, tasks), groups, [*problems, *firsts.values()])


def _task(course: model.Settings, task: model.Task, groups: list[GroupAnswers]) -> key.Task:
    parts = (
        key.Part(
            part.id,
            part.title or part.id,
            part.function or part.id,
            tuple(_group(answers) for answers in groups if answers.part is part),
        )
        for part in task.parts
    )
    required = course.require_function if task.require_function is None else task.require_function
    provided = next(answers.reference.provided for answers in groups if answers.task is task)
    return key.Task(
        task.id, task.title or task.id, task.aliases, provided, tuple(parts), not required
    )


def _group(answers: GroupAnswers) -> key.Group:
    group = answers.group
    return key.Group(
        group.id, group.points, group.visible, group.give_up_after, tuple(answers.cases)
    )
