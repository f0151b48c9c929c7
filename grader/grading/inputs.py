"""Collects a group's inputs: written out, declared, or made by a generator."""

import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any, NamedTuple

from grader import values
from grader.course import inputs as declared
from grader.course import model
from grader.course.fields import is_file_name
from grader.course.load import TASKS_FILE
from grader.course.steps import is_maker, read_step
from grader.errors import Fault, Problem
from grader.execution.model import Call, Role, Run
from grader.execution.reply import read_reply
from grader.grading.judge import AUTHORING_LIMITS
from grader.grading.reference import INPUTS, Reference
from grader.grading.runner import Runner
from grader.key.model import Input
from grader.kinds.registry import declared_kind
from grader.text import as_input
from grader.values.aligning import parts_of
from grader.values.forms import Array, Record, Table, Yielded
from grader.values.typed import bare, plain, renumbered
from grader.wording import told

_FIELDS = {
    "args": (list, tuple),
    "kwargs": (dict,),
    "input": (str,),
    "calls": (list,),
    "files": (dict,),
    "argv": (list, tuple),
}
_PACKAGES = {Table: ("pandas",), Array: ("numpy", "pandas", "scipy", "matplotlib")}
"""Any of these brings the library that makes such an argument."""
_LONGEST_WORD = 10_000


class Located(NamedTuple):
    """An input with its line in `tasks.yaml`, and the answer that is expected there, if any."""

    given: Input
    line: int
    expect: str | None = None


@dataclass
class GroupInputs:
    course: model.Course
    task: model.Task
    part: model.Part
    group: model.Group
    reference: Reference
    problems: list[Problem] = field(default_factory=list)

    def collect(self, runner: Runner) -> list[Located]:
        return [*self._listed(), *self._declared(), *self._generated(runner)]

    def _listed(self) -> Iterator[Located]:
        for case in self.group.cases:
            text = case.input
            if case.input_file is not None:
                text = self.course.input_files.get((self.task.id, case.input_file))
                if text is None:
                    continue  # Loading has reported it.
            encoded = {"args": case.args, "kwargs": case.kwargs, "calls": case.calls}
            fields = {name: values.loads(each) for name, each in encoded.items() if each}
            fields |= {"files": case.files, "argv": case.argv}
            fields |= {} if text is None else {"input": text}
            try:
                self._check_written(list(fields.values()))
                yield Located(to_input(self.part, fields), case.line(), case.expect)
            except Fault as fault:
                self._report(case.line(), fault.cause)

    def _check_written(self, given: Any) -> None:
        """Raises Fault for a tag in `tasks.yaml` of which no argument can be made."""
        packages = set(self.course.settings.packages)
        for each in parts_of(given):
            if (needed := _PACKAGES.get(type(each))) and packages.isdisjoint(needed):
                raise Fault(told("given_package", name=needed[0]))
            if type(each) in (Record, Yielded) or (type(each) is Array and _is_ragged(each)):
                raise Fault(told("given_tag"))

    def _declared(self) -> Iterator[Located]:
        domains, methods = self.group.inputs or (), self.group.methods
        if self.group.inputs is None and not methods:
            return
        line = self.group.line("methods" if methods else "inputs")
        rngs = [random.Random(self._seed(index)) for index in range(self.group.count)]
        edge_rng = random.Random(self._seed(-1))
        rows = [(row, edge_rng) for row in declared.edge_rows(domains, edge_rng)]
        rows += [([declared.draw(domain, rng) for domain in domains], rng) for rng in rngs]
        for (row, rng), size in zip(rows, cycle(self.group.size)):
            fields = declared_fields(self.part, self.group, row, rng, size)
            yield Located(to_input(self.part, fields), line)

    def _generated(self, runner: Runner) -> Iterator[Located]:
        name, line = self.group.generate, self.group.line("generate")
        if not name:
            return
        if INPUTS not in self.reference.files:
            file = f"{self.reference.name}/{INPUTS}"
            self._report(line, told("given_no_generator", name=name, file=file))
            return
        runs = [
            Run((Call(name, f"[{size}]", self._seed(index), role=Role.MAKER),), AUTHORING_LIMITS)
            for index, size in zip(range(self.group.count), cycle(self.group.size))
        ]
        try:
            for made in made_by(self.reference, INPUTS, runs, runner):
                yield Located(to_input(self.part, fields_of(self.part, made)), line)
        except Fault as fault:
            self.problems.append(self.reference.problem(fault, INPUTS, line, f"`generate: {name}`"))

    def _report(self, line: int, cause: str) -> None:
        self.problems.append(Problem(TASKS_FILE, line, cause))

    def _seed(self, index: int) -> str:
        """Returns a case's seed. Released courses depend on this recipe staying as it is."""
        identity = [self.course.seed, self.task.id, self.part.id, self.group.id, index]
        return hashlib.sha256(json.dumps(identity).encode()).hexdigest()


def declared_fields(
    part: model.Part, group: model.Group, row: list[Any], rng: random.Random, size: int
) -> dict[str, Any]:
    if not (methods := group.methods):
        return declared_kind(part).declared_fields(row, group.grids)
    makers = list(filter(is_maker, methods))
    others = [name for name in methods if name not in makers]
    names = [*makers, *(rng.choice(others) for _ in range(size))]
    return {
        "args": row,
        "calls": [[n, *(declared.draw(k, rng) for k in methods[n])] for n in names],
    }


def made_by(reference: Reference, file: str, runs: Sequence[Run], runner: Runner) -> Iterator[Any]:
    """Yields what each call of a maker returns, with its exact types. Raises Fault if one fails."""
    for run, outcome in zip(runs, runner.outcomes(reference.program(file), runs), strict=True):
        reply = read_reply(outcome.reply)
        if reply and reply.not_plain and reply.not_plain[0] == "type":
            raise Fault(told("given_type", name=reply.not_plain[1]))
        reference.value(run, outcome)
        yield values.decode(json.loads(outcome.reply)["values"][0], exact=True)


def fields_of(part: model.Part, made: Any) -> dict[str, Any]:
    made = bare(made)
    if type(made) is dict and all(type(bare(v)) in _FIELDS.get(k, ()) for k, v in made.items()):
        return {name: bare(value) for name, value in made.items()}
    if (key := declared_kind(part).generated.get(type(made))) is None:
        raise Fault(told("given_shape"))
    return {key: made}


def to_input(part: model.Part, fields: dict[str, Any]) -> Input:
    """Returns the input that the fields give. Raises Fault if they do not suit the part."""
    text, files = fields.get("input"), plain(fields.get("files") or {})
    if not all(map(is_file_name, files)) or any(type(t) is not str for t in files.values()):
        raise Fault(told("given_files"))
    if not all(type(name) is str for name in fields.get("kwargs", ())):
        raise Fault(told("given_keywords"))
    passed = [
        fields.get("args", ()),
        fields.get("kwargs", {}),
        [*map(bare, fields.get("calls", ()))],
    ]
    arguments, keywords, calls = renumbered(passed)
    given = Input(
        args=_encoded(list(arguments)),
        keywords=_encoded(keywords),
        text=None if text is None else as_input(text),
        calls=tuple(map(_method_call, calls)),
        files=tuple((name, as_input(content)) for name, content in files.items()),
        argv=None if fields.get("argv") is None else tuple(map(_word, fields["argv"])),
    )
    declared_kind(part).check_input(given)
    if text is not None and (fields.get("args") or fields.get("kwargs")):
        raise Fault(told("given_both"))
    return given


def _method_call(call: Any) -> tuple[str, str]:
    name, *arguments = call if type(call) in (list, tuple) and call else [call]
    name = bare(name)
    if type(name) is not str or not read_step(name):
        raise Fault(told("given_call"))
    return name, _encoded(arguments)


def _word(given: Any) -> str:
    word = str(given := bare(given))
    if type(given) not in (str, int, float) or "\0" in word or len(word) > _LONGEST_WORD:
        raise Fault(told("given_argv", limit=_LONGEST_WORD))
    return word


def _is_ragged(array: Array) -> bool:
    cells: list[Any] = [array]
    for _ in array.shape:
        cells = [item for row in cells for item in row]
    return any(isinstance(cell, list) for cell in cells)


def _encoded(value: Any) -> str:
    try:
        return values.dumps(value)
    except values.NotPlainData:
        raise Fault(told("given_too_large", size=values.MAX_BYTES >> 20)) from None
