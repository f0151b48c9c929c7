"""How Java's errors, values and calls are put to a student."""

import json
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from grader import values
from grader.execution.model import Call, Role
from grader.execution.reply import Failure
from grader.languages.java.libraries import absent_library
from grader.languages.java.outline import Declared, parameter_types
from grader.languages.java.text import JAVA_NAMES, JAVA_OPERATORS
from grader.languages.java.versions import needed_release
from grader.languages.protocol import Voice, pasted_character
from grader.reasons import Cause, Reason, because
from grader.text import shorten, version_numbers
from grader.values.compare import without_tuples
from grader.values.show import show
from grader.values.typed import plain
from grader.wording import message

_IN_JAVA = {
    "ValueError": ("IllegalArgumentException",),
    "TypeError": ("IllegalArgumentException", "ClassCastException"),
    "IndexError": (
        "IndexOutOfBoundsException",
        "NoSuchElementException",
        "EmptyStackException",
        "IllegalStateException",
    ),
    "KeyError": ("NoSuchElementException", "IllegalArgumentException"),
    "ZeroDivisionError": ("ArithmeticException",),
    "RuntimeError": ("IllegalStateException",),
    "FileNotFoundError": ("FileNotFoundException", "NoSuchFileException"),
}
_COMMON = (
    ("NumberFormatException", r'For input string: ""|empty String', "error_empty_number"),
    ("NumberFormatException", r'For input string: "-?\d{10,}"', "error_number_too_long"),
    ("ArithmeticException", r"overflow", "error_integer_overflow"),
)
_FAMILIES = {
    "IndexOutOfBoundsException": "lookup",
    "NoSuchElementException": "lookup",
    "EmptyStackException": "lookup",
    "ArithmeticException": "arithmetic",
    "IllegalArgumentException": "value",
    "StackOverflowError": "recursion",
    "NullPointerException": "type",
    "ClassCastException": "type",
    "EOFError": "input",
}
_BY_CODE = {
    "compiler.err.cant.resolve": "java_unknown_name",
    "compiler.err.missing.ret.stmt": "java_missing_return",
    "compiler.err.prob.found.req": "java_wrong_type",
    "compiler.err.unreported.exception": "java_unreported",
    "compiler.err.var.might.not.have.been.initialized": "java_uninitialised",
}


class JavaVoice(Voice):
    common_errors = _COMMON
    families = _FAMILIES

    def uncompiled(self, failure: Failure) -> Reason:
        if absent := absent_library(failure):
            return absent
        if pasted := re.search(r"illegal character: '\\u(\w{4,5})", failure.text):
            return pasted_character(pasted[1])
        known = (key for code, key in _BY_CODE.items() if failure.types[-1].startswith(code))
        advice = message(next(known, "java_syntax"))
        return because(Cause.NOT_COMPILED, "java_uncompiled", advice=advice)

    def needed_version(self, failure: Failure, source: str, line: int, ours: str) -> str | None:
        needed = needed_release(failure, source, line, version_numbers(ours)[0])
        return str(needed) if needed else None

    def is_stub(self, failure: Failure) -> bool:
        says_so = re.search(r"(?i)not written|implement|todo", failure.text[:300])
        return "UnsupportedOperationException" in failure.types and bool(says_so)

    def is_a(self, failure: Failure, declared: str) -> bool:
        names = {declared.removesuffix("Error") + "Exception", *_IN_JAVA.get(declared, ())}
        return not (names - {"RuntimeException"} | {declared}).isdisjoint(failure.types)

    def raising(self, declared: str, message: str | None = None) -> str:
        name = _IN_JAVA.get(declared, (declared,))[0]
        return f"throw {name}" if message is None else f"throw new {name}({_java(message)})"

    def comparable(self, value: Any) -> Any:
        return without_tuples(value)

    def snippet(self, calls: Sequence[Call], source: str, limit: int) -> str:
        if calls[0].role is not Role.NEW:
            return _java_call(calls[0], source, limit)
        calls = (calls[0]._replace(kept_as="obj"), *calls[1:])
        names = "|".join(call.kept_as for call in calls if call.kept_as)
        lines = (_java_step(call, source, limit) for call in calls)
        return re.sub(rf'"\$({names})"', r"\1", "\n".join(lines))

    def printing(self, expression: str) -> str:
        return f"System.out.println({expression});"


def _java_step(call: Call, source: str, limit: int) -> str:
    start = "new " if call.role is Role.NEW else f"{call.on or 'obj'}."
    code = "!" * (call.function == "!=") + start + _java_call(call, source, limit)
    code += f" {call.function} 0" if call.function[0] in "<>" else ""
    return f"var {call.kept_as} = {code};" if call.kept_as else f"{code};"


def _java_call(call: Call, source: str, limit: int) -> str:
    """Returns a call whose arguments have the types that the source declares."""
    name, arguments = java_name(call.function), plain(values.loads(call.in_order or call.args))
    overloads = (each for each in parameter_types(source, name) if len(each) == len(arguments))
    pairs = zip_longest(arguments, next(overloads, ()), fillvalue=Declared("", 0))
    written = (shorten(_java_argument(*pair), limit) for pair in pairs)
    return f"{name}({', '.join(written)})"


def _java_argument(value: Any, declared: Declared) -> str:
    if type(value) in (list, tuple) and (depth := declared.dimensions):
        return f"new {declared.name}{'[]' * depth} {_braced(value, depth)}"
    if type(value) in (list, tuple) and declared.name in ("List", "ArrayList"):
        return f"new ArrayList<>({_java(value)})"
    return _java(value)


def _braced(value: Any, depth: int) -> str:
    if not depth or type(value) not in (list, tuple, str):
        return _java(value)
    return "{" + ", ".join(_braced(item, depth - 1) for item in value) + "}"


def java_name(name: str) -> str:
    """Returns the name that a function or method has by the customs of Java."""
    if name in JAVA_OPERATORS:
        return JAVA_OPERATORS[name][0]
    return JAVA_NAMES.get(name) or re.sub(r"(?<=\w)_(\w)", lambda found: found[1].upper(), name)


def _java(value: Any) -> str:
    cls = type(value)
    if cls in (list, tuple, set, frozenset, dict):
        items = [each for pair in value.items() for each in pair] if cls is dict else list(value)
        maker = "Map" if cls is dict else "List" if cls in (list, tuple) else "Set"
        return f"{maker}.of({', '.join(map(_java, items))})"
    if cls is int:
        return show(value) + ("L" if value.bit_length() > 31 else "")
    is_json = value is None or cls in (str, float, bool)
    return json.dumps(value, ensure_ascii=False) if is_json else show(value)
