"""The teacher's code for one task, in `reference/<task>/`, as programs that can be run."""

import ast
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader import values
from grader.errors import GraderError, Problem
from grader.execution.model import Call, Feed, Outcome, Program, Role, Run, Stop
from grader.execution.reply import Failure, read_reply
from grader.intake.entries import is_litter
from grader.judging.judge import explain_stop
from grader.text import decode, shorten
from grader.wording import Wording

SOLUTION = "solution.py"
INPUTS = "inputs.py"
_SET_APART = ("accepted", "mistakes", "starter", "files")


class Fault(Exception):
    """The teacher's code gave no answer. `place` is None if no line of it is to blame."""

    def __init__(self, cause: str, place: tuple[str, int] | None = None) -> None:
        self.cause = cause
        self.place = place


class Absent(Fault):
    """The function does not exist."""


@dataclass(frozen=True)
class Reference:
    folder: Path
    name: str
    """The folder as messages name it."""
    files: dict[str, bytes]
    provided: dict[str, bytes]

    @classmethod
    def read(cls, course: Path, task: str) -> "Reference":
        folder = course / "reference" / task
        own = read_tree(folder, _SET_APART)
        return cls(folder, f"reference/{task}", own, read_tree(folder / "files"))

    @property
    def solution(self) -> str:
        """The reference's file, or "" if there is none."""
        names = (SOLUTION, "Solution.java", "solution.java")
        return next((name for name in names if name in self.files), "")

    def adapted(self, run: Run, is_text: bool) -> Run:
        """A Java reference may follow the school's template, and read its input from a file."""
        if not is_text or self.solution == SOLUTION:
            return run
        [text] = json.loads(run.calls[0].args)
        return run._replace(feed=Feed(text, (*self.provided, *self.files)))

    def in_order(self, call: Call) -> str:
        """A call's arguments by position, with the reference's defaults for those that it skips."""
        arguments, keywords = values.loads(call.args), values.loads(call.keywords)
        method = "__init__" if call.role is Role.NEW else call.function
        defaults = parameters(self.files.get(SOLUTION, b""), call.function, method)
        for name, default in list(defaults.items())[len(arguments) :]:
            if name in keywords:
                arguments.append(keywords.pop(name))
            elif keywords:
                try:
                    arguments.append(ast.literal_eval(default or ""))
                except (SyntaxError, ValueError):
                    break
        return values.dumps([*arguments, *keywords.values()])

    def program(self, entry: str) -> Program:
        return Program(self.provided | self.files, entry)

    def value(self, run: Run, outcome: Outcome) -> Any:
        """What a call of the teacher's code returned. Raises Fault if it did not."""
        reply = read_reply(outcome.reply)
        if outcome.stop is Stop.FAILED:
            raise GraderError(f"{self.name} could not be run: {outcome.printed}")
        if reply is None or outcome.stop not in (Stop.ENDED, Stop.UNCOMPILED):
            raise Fault(_stopped(outcome, run))
        if reply.failure:
            raise self.fault(reply.failure)
        if reply.absent:
            call = run.calls[min(len(reply.values), len(run.calls) - 1)]
            kind = {Role.NEW: "class", Role.METHOD: "method"}.get(call.role, "function")
            raise Absent(f"has no {kind} `{call.function or 'main'}`")
        if reply.misfit:
            raise Fault("it does not take the case's arguments")
        if reply.not_plain:
            reason, name = reply.not_plain
            what = {"type": f"a `{name}`", "size": "too large"}.get(reason, "nested too deeply")
            raise Fault(f"its answer is {what}; it must be plain data, such as numbers and lists")
        if not reply.values:
            raise Fault("it gave no answer")
        return reply.values[0]

    def fault(self, failure: Failure) -> Fault:
        cause = shorten(f"{failure.kinds[0]}: {failure.text}", 300)
        if failure.module:
            cause += "; if it is an installed package, name it under `packages`"
        if not failure.frames:
            return Fault(cause)
        file, line = failure.frames[-1]
        return Fault(cause, (f"{self.name}/{'' if file in self.files else 'files/'}{file}", line))

    def problem(self, fault: Fault, file: str, line: int, context: str) -> Problem:
        """`line` is the entry of tasks.yaml that led to the call."""
        if isinstance(fault, Absent):
            return Problem("tasks.yaml", line, f"{self.name}/{file} {fault.cause}")
        if fault.place:
            return Problem(*fault.place, f"{fault.cause} ({context}, tasks.yaml:{line})")
        return Problem("tasks.yaml", line, f"{self.name}/{file} fails on {context}: {fault.cause}")


def parameters(source: bytes, owner: str, function: str) -> dict[str, ast.expr | None]:
    """With their defaults, and without `self`. `owner` is the function itself, or its class."""
    with suppress(SyntaxError, ValueError, StopIteration):
        top = next(n for n in ast.parse(source).body if getattr(n, "name", "") == owner)
        functions = (n for n in ast.walk(top) if isinstance(n, ast.FunctionDef))
        found = next(n.args for n in functions if n.name == function)
        names = [each.arg for each in (*found.posonlyargs, *found.args)]
        only = [each.arg for each in found.kwonlyargs]
        defaults: dict[str, Any] = dict(zip(names[::-1], found.defaults[::-1], strict=False))
        defaults |= zip(only, found.kw_defaults, strict=True)
        return {n: defaults.get(n) for n in (*names[isinstance(top, ast.ClassDef) :], *only)}
    return {}


def read_tree(folder: Path, skipped: tuple[str, ...] = ()) -> dict[str, bytes]:
    """A folder's files, with sources in UTF-8."""
    files: dict[str, bytes] = {}
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if is_litter(path.name) or path.name in skipped:
            continue
        if path.is_dir():
            files |= {f"{path.name}/{name}": data for name, data in read_tree(path).items()}
        elif path.is_file():
            data = path.read_bytes()
            text = decode(data) if path.suffix in (".py", ".java") else None
            files[path.name] = data if text is None else text.encode()
    return files


def _stopped(outcome: Outcome, run: Run) -> str:
    match outcome.stop:
        case Stop.TIME | Stop.WALL:
            return f"it exceeds the time limit of {run.limits.time:g} s"
        case Stop.MEMORY:
            return f"it exceeds the memory limit of {run.limits.memory} MiB"
        case Stop.ENDED:
            return "it ended without an answer"
    reason = explain_stop(outcome, run.limits).reason
    assert reason
    return Wording("en")(reason)
