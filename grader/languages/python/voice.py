"""How Python's errors and calls are put to a student."""

import re
from collections.abc import Sequence
from functools import lru_cache

from grader import values
from grader.execution.model import OPERATORS, Call, Role
from grader.execution.reply import Failure
from grader.languages.protocol import Voice, pasted_character
from grader.languages.python.newer_names import later_version
from grader.languages.python.newer_syntax import syntax_version
from grader.notebooks import cell_around
from grader.reasons import Cause, Reason, because
from grader.values.show import show

_COMMON = {
    "ValueError": {
        r"invalid literal for int\(\) with base \d+: '(\s|\\n)*'$": "error_empty_number",
        r"invalid literal for int|could not convert string to float": "error_not_a_number",
        r"values to unpack": "error_unpacking",
        r"empty (sequence|iterable)|iterable argument is empty": "error_empty_collection",
        r"not in list|substring not found": "error_not_found",
        r"math domain error": "error_math_domain",
    },
    "IndexError": {
        r"pop from (an )?empty": "error_empty_collection",
        r"assignment index out of range": "error_assigns_past_end",
    },
    "AttributeError": {r"'NoneType'": "error_none_used"},
    "TypeError": {
        r"'NoneType'": "error_none_used",
        r"does not support item assignment": "error_immutable",
        r"unhashable type": "error_unhashable",
        r"indices must be integers|cannot be interpreted as an integer": "error_not_an_index",
        r"concatenate str|'(int|float)' and 'str'|'str' and '(int|f)": "error_text_and_number",
        r"object is not callable": "error_not_callable",
        r"object is not (iterable|subscriptable)|has no len": "error_not_a_collection",
        r"positional argument": "error_argument_count",
    },
    "RuntimeError": {r"changed (size )?during iteration|mutated during": "error_changed_in_loop"},
}
_FAMILIES = {
    "LookupError": "lookup",
    "ArithmeticError": "arithmetic",
    "ValueError": "value",
    "RecursionError": "recursion",
    "TypeError": "type",
    "AttributeError": "type",
    "NameError": "name",
    "EOFError": "input",
}


class PythonVoice(Voice):
    common_errors = tuple((name, *row) for name, rows in _COMMON.items() for row in rows.items())
    families = _FAMILIES

    def uncompiled(self, failure: Failure) -> Reason:
        if failure.blocked == "shell":
            return because(Cause.UNSUPPORTED, "shell_transcript")
        if pasted := re.search(r"invalid (?:non-printable )?character.*U\+(\w{4,5})", failure.text):
            return pasted_character(pasted[1])
        if "Missing parentheses in call to 'print'" in failure.text:
            return because(Cause.NOT_COMPILED, "print_without_brackets")
        error = "IndentationError" if "IndentationError" in failure.types else "SyntaxError"
        return because(Cause.NOT_COMPILED, f"error_{error}")

    def needed_version(self, failure: Failure, source: str, line: int, ours: str) -> str | None:
        return syntax_version(source)

    def later_version(self, failure: Failure, source: str, line: int) -> str | None:
        if "SyntaxError" in failure.types and (cell := cell_around(source, line)):
            needed = syntax_version(cell)
            return None if needed == "2" else needed
        return later_version(failure, source, line)

    def is_stub(self, failure: Failure) -> bool:
        return "NotImplementedError" in failure.types

    def snippet(self, calls: Sequence[Call], source: str, limit: int) -> str:
        if calls[0].role is not Role.NEW:
            return _call(calls[0], limit)
        names = "|".join(["obj", *(call.kept_as for call in calls if call.kept_as)])
        lines = (
            f"obj = {_call(calls[0], limit)}",
            *(_step(call, source, limit) for call in calls[1:]),
        )
        return re.sub(rf"'\$({names})'", r"\1", "\n".join(lines))

    def printing(self, expression: str) -> str:
        return f"print({expression})"


def method_name(member: str) -> str:
    """Returns the name under which a class defines a method or an operator."""
    return f"__{OPERATORS[member]}__" if member in OPERATORS else member


def _step(call: Call, source: str, limit: int) -> str:
    code, on = _call(call, limit), call.on or "obj"
    if call.function in OPERATORS:
        code = f"{on} {call.function} {code[len(call.function) + 1 : -1]}"
    elif call.role is Role.METHOD:
        name = call.function
        is_field = re.search(rf"self\.{name}\b[^=\n(]*=|@property\s+def {name}\b", source)
        code = f"{on}.{name if is_field and call.args == '[]' else code}"
    return f"{call.kept_as} = {code}" if call.kept_as else code


@lru_cache(maxsize=256)
def _call(call: Call, limit: int) -> str:
    given, keywords = (values.loads(each, exact=True) for each in (call.args, call.keywords))
    arguments = [show(each, limit) for each in given]
    arguments += [f"{key}={show(each, limit)}" for key, each in keywords.items()]
    return f"{call.function}({', '.join(arguments)})"
