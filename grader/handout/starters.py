"""Writes files to start from, out of the names and the types of values that the cases use."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader import values
from grader.execution.model import WHOLE_PROGRAM, Call, Role
from grader.judging.key import Case, Part, Task
from grader.judging.reference import parameters as reference_parameters
from grader.judging.snippets import java_name
from grader.wording import Wording

BASE_CLASS = "aoc2024"
_UNWRITTEN = 'throw new UnsupportedOperationException("not written yet");'
_BOXES = {"int": "Integer", "long": "Long", "double": "Double", "boolean": "Boolean"}


class _Signature(NamedTuple):
    name: str
    role: Role
    calls: list[Call]
    answers: list[Any]
    """Empty where nothing is returned."""


def python_starter(task: Task, reference: bytes, words: Wording) -> str:
    blocks = [f"# {_line(words.translate(task.title))}. {words('starter_comment', task=task.id)}"]
    for part in _distinct(task):
        if part.function == WHOLE_PROGRAM:
            blocks.append("raise NotImplementedError")
            continue
        first, *methods = _signatures(task, part)
        if first.role is not Role.NEW:
            blocks.append(_python_function(first, _parameters(reference, part, first), ""))
            continue
        functions = (
            _python_function(each, ["self", *_parameters(reference, part, each)], "    ")
            for each in (first, *methods)
        )
        blocks.append(f"class {first.name}:\n" + "\n\n".join(functions))
    return "\n\n\n".join(blocks) + "\n"


def java_class(task: Task) -> str:
    name = "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", task.id))
    return name if name[:1].isalpha() else f"Task{name}"


def is_puzzle(part: Part) -> bool:
    """Whether it takes a text and gives a number or a word, as the school's template expects."""
    return bool(part.cases) and all(
        case.is_text
        and case.is_simple
        and not case.run.console
        and type(case.expected) in (int, str)
        for case in part.cases
    )


def java_starter(task: Task, reference: bytes, words: Wording) -> str:
    name, parts = java_class(task), _distinct(task)
    head = f"public class {name}"
    members, others = [], []
    if task.reads_programs and all(map(is_puzzle, parts)):
        head += f" extends {BASE_CLASS}"
        members.append(f'public {name}() {{\n    readInput("input/{task.id}.txt");\n}}')
        for signature in (_signatures(task, part)[0] for part in parts):
            returns = _java_type(signature.answers).replace("int", "long")
            members.append(_java_method(f"public {returns} {java_name(signature.name)}()"))
        parts = []
    for part in parts:
        methods = list(_java_methods(task, part, reference))
        if part.cases[0].run.calls[0].role is Role.NEW and part.function != name:
            others.append(_java_class(f"class {part.function}", methods))
        else:
            members += methods
    comment = f"// {_line(words.translate(task.title))}. {words('starter_comment', task=task.id)}"
    return (
        "\n\n".join((f"{comment}\nimport java.util.*;", _java_class(head, members), *others)) + "\n"
    )


def _line(text: str) -> str:
    return " ".join(text.replace("\\", "/").split())


def _distinct(task: Task) -> list[Part]:
    return list({part.function: part for part in task.parts if part.cases}.values())


def _signatures(task: Task, like: Part) -> list[_Signature]:
    found: dict[str, _Signature] = {}
    for case in (c for part in task.parts if part.function == like.function for c in part.cases):
        for step, call in enumerate(case.run.calls):
            signature = found.setdefault(
                call.function, _Signature(call.function, call.role, [], [])
            )
            signature.calls.append(call)
            signature.answers.extend(_answer(case, step))
    return list(found.values())


def _answer(case: Case, step: int) -> list[Any]:
    answers = case.expected if case.run.calls[0].role is Role.NEW else [case.expected]
    return [] if step in case.ignored or step in case.raised else answers[step : step + 1]


def _parameters(reference: bytes, part: Part, signature: _Signature) -> list[str]:
    """The reference's names, for no more parameters than the cases use."""
    counts = [len(values.loads(call.args)) for call in signature.calls]
    keywords = {key: None for call in signature.calls for key in values.loads(call.keywords)}
    declared = _declared(reference, part, signature)
    if len(declared) < max(counts):
        is_text = part.cases[0].is_text
        declared = {"text" if is_text else f"value{n + 1}": None for n in range(max(counts))}
    names = dict.fromkeys((*list(declared)[: max(counts)], *keywords))
    return [
        name if place < min(counts) else f"{name}={declared.get(name)!r}"
        for place, name in enumerate(names)
    ]


def _declared(reference: bytes, part: Part, signature: _Signature) -> dict[str, object]:
    """Each parameter, with its default if that is a plain constant."""
    name = "__init__" if signature.role is Role.NEW else signature.name
    defaults = reference_parameters(reference, part.function, name).items()
    return {
        n: default.value if isinstance(default, ast.Constant) else None for n, default in defaults
    }


def _python_function(signature: _Signature, parameters: list[str], indent: str) -> str:
    name = "__init__" if signature.role is Role.NEW else signature.name
    return f"{indent}def {name}({', '.join(parameters)}):\n{indent}    raise NotImplementedError"


def _java_methods(task: Task, part: Part, reference: bytes) -> Iterator[str]:
    if part.function == WHOLE_PROGRAM:
        yield _java_method("public static void main(String[] args)")
        return
    for signature in _signatures(task, part):
        names = [each.partition("=")[0] for each in _parameters(reference, part, signature)]
        rows = [values.loads(call.in_order or call.args) for call in signature.calls]
        for count in sorted(set(map(len, rows))):
            types = (_java_type([row[n] for row in rows if len(row) > n]) for n in range(count))
            labels = [*map(java_name, names), *(f"value{n + 1}" for n in range(len(names), count))]
            parameters = ", ".join(map(" ".join, zip(types, labels, strict=False)))
            head = f"{_java_type(signature.answers)} {java_name(signature.name)}"
            if signature.role is not Role.METHOD:
                head = signature.name if signature.role is Role.NEW else f"static {head}"
            yield _java_method(f"public {head}({parameters})")


def _java_method(head: str) -> str:
    return f"{head} {{\n    {_UNWRITTEN}\n}}"


def _java_class(head: str, members: Sequence[str]) -> str:
    return f"{head} {{\n" + re.sub(r"(?m)^(?=.)", "    ", "\n\n".join(members)) + "\n}"


def _java_type(seen: Sequence[Any], boxed: bool = False) -> str:
    present = [each for each in seen if each is not None]
    kinds, name = set(map(type, present)), "Object"
    if not seen:
        name = "Object" if boxed else "void"
    elif kinds == {int}:
        name = "long" if any(each.bit_length() > 31 for each in present) else "int"
    elif kinds and kinds <= {int, float}:
        name = "double"
    elif kinds in ({bool}, {str}):
        name = "boolean" if kinds == {bool} else "String"
    elif kinds == {dict}:
        keys, items = [k for d in present for k in d], [v for d in present for v in d.values()]
        name = f"Map<{_java_type(keys, True)}, {_java_type(items, True)}>"
    elif kinds and (kinds <= {list, tuple} or kinds <= {set, frozenset}):
        inner = _java_type([item for each in present for item in each], True)
        name = f"{'List' if kinds <= {list, tuple} else 'Set'}<{inner}>"
    return _BOXES.get(name, name) if boxed or len(present) < len(seen) else name
