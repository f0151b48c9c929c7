"""The teacher's other solutions to a task: accepted ones, and mistakes."""

import re
from collections.abc import Iterator, Sequence

from grader.execution.model import Program
from grader.judging import key
from grader.judging.grading import with_provided
from grader.judging.marking import Marking
from grader.judging.reference import Reference, read_tree
from grader.judging.runner import Runner


def solutions(reference: Reference, folder: str, task: key.Task) -> Iterator[tuple[str, Program]]:
    """Each file is a solution. A mistake may import the reference, and change only one piece."""
    beside = reference.files if folder == "mistakes" else {}
    for name, source in read_tree(reference.folder / folder).items():
        if name.endswith((".py", ".java")):
            entry = name.rpartition("/")[2]
            program = with_provided(beside | {entry: source}, entry, task)
            yield f"{reference.name}/{folder}/{name}", program


def source_of(program: Program) -> str:
    return program.files[program.entry].decode(errors="replace")


def header(program: Program, name: str) -> str:
    """What a comment such as `# parts: mean` says. Indented comment lines continue it."""
    pattern = rf"^(?:#|//)[ \t]*{name}:(.*(?:\n(?:#|//)[ \t]{{2,}}(?!\w+:)\S.*)*)"
    found = re.search(pattern, source_of(program), re.MULTILINE)
    return re.sub(r"\s*\n(#|//)\s*", " ", found[1]).strip() if found else ""


def named_parts(program: Program) -> list[str]:
    return header(program, "parts").replace(",", " ").split()


def marking_of(
    program: Program, task: key.Task, runner: Runner, parts: Sequence[key.Part] = ()
) -> Marking:
    """It is read just as a student's program would be."""
    marking = Marking(runner, program, {program.entry: source_of(program)}, task)
    marking.decide(parts or task.parts)
    return marking
