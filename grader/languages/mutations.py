"""Small changes to a source, each of them a slip that a person could make, in any language."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from grader.languages.syntax import field, first_line, inside, text, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_OPERATORS = {
    **{"<": ("<=", ">"), "<=": ("<", "=="), ">": (">=", "<"), ">=": (">", "==")},
    **{"==": ("!=",), "!=": ("==",), "in": ("not in",), "not in": ("in",)},
    **{"+": ("-",), "-": ("+",), "*": ("+",), "/": ("*", "//"), "//": ("/",), "%": ("//", "/")},
    **{"**": ("*",), "+=": ("-=", "="), "-=": ("+=",), "*=": ("+=",), "//=": ("%=",)},
    **{"and": ("or",), "or": ("and",), "&&": ("||",), "||": ("&&",), "&": ("|",), "|": ("&",)},
    **{"++": ("--",), "--": ("++",)},
}
_OPERATIONS = (
    *("binary_operator", "comparison_operator", "boolean_operator", "augmented_assignment"),
    *("binary_expression", "assignment_expression", "update_expression"),
)
_WORDS = {
    **{"True": "False", "False": "True", "true": "false", "false": "true"},
    **{"break": "continue", "continue": "break", "break;": "continue;", "continue;": "break;"},
}
_CALLED = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list", "abs": ""}
_TIDYING = ("strip", "rstrip", "lower", "upper", "copy", "trim", "toLowerCase", "toUpperCase")
_NUMBERS = ("integer", "float", "decimal_integer_literal", "decimal_floating_point_literal")
_NEGATIONS = ("not_operator", "unary_operator", "unary_expression")
_CONDITIONAL = ("if_statement", "elif_clause")


class Mutation(NamedTuple):
    line: int
    before: str
    after: str
    """Empty if `before` is left out."""
    source: str


def mutations(root: Node, source: str) -> Iterator[Mutation]:
    """Yields the changes from top to bottom. Some do not compile in this language."""
    data = source.removeprefix("\ufeff").encode(errors="replace")
    for top in walk(root, closed=("type", "annotation")):
        for node, code, shown in _changes(top):
            changed = data[: node.start_byte] + code.encode() + data[node.end_byte :]
            yield Mutation(first_line(node), text(node), shown, changed.decode(errors="replace"))


def _changes(node: Node) -> Iterator[tuple[Node, str, str]]:
    """Yields what is replaced, the code in its place, and how that is shown."""
    for part, code in _replacements(node):
        yield part, code, code
    has_semicolon = text(node).endswith(";")
    if node.type == "expression_statement" and _is_nested(node) and not _is_remark(node):
        yield node, ";" if has_semicolon else "pass", ""
    if node.type in _CONDITIONAL and (condition := node.child_by_field_name("condition")):
        has_braces = node.parent is not None and text(node.parent).startswith("{")
        yield condition, "(1 < 0)" if has_braces else "False", "false" if has_braces else "False"


def _replacements(node: Node) -> Iterator[tuple[Node, str]]:
    spelt = text(node) if node.end_byte - node.start_byte < 30 else ""
    if node.type in _OPERATIONS:
        for sign in (each for each in node.children if not each.is_named):
            for other in _OPERATORS.get(sign.type, ()):
                yield node, _with(node, sign, other)
    elif node.type in (*_NUMBERS, "number_literal") and spelt.replace(".", "", 1).isdecimal():
        number = float(spelt) if "." in spelt else int(spelt)
        yield from ((node, str(round(number + step, 9))) for step in (1, -1) if number + step >= 0)
    elif spelt in _WORDS and node.type not in ("block", "string_content", "string_fragment"):
        yield node, _WORDS[spelt]
    elif node.type in _NEGATIONS and node.children[0].type in ("not", "!", "-"):
        yield node, text(node.children[-1])
    elif node.type in ("call", "method_invocation", "call_expression"):
        yield from _other_calls(node)


def _other_calls(call: Node) -> Iterator[tuple[Node, str]]:
    callee = call.child_by_field_name("function") or call
    name = callee.child_by_field_name("attribute") or callee.child_by_field_name("name") or callee
    if text(name) in _CALLED and (_CALLED[text(name)] or name == callee):
        yield call, _with(call, name, _CALLED[text(name)])
    elif text(name) in _TIDYING and not inside(call, "arguments") and field(callee, "object"):
        yield call, field(callee, "object")


def _with(node: Node, part: Node, code: str) -> str:
    """Returns a node's text with other code in place of one of its parts."""
    data, start = node.text or b"", node.start_byte
    pieces = (data[: part.start_byte - start], code.encode(), data[part.end_byte - start :])
    return b"".join(pieces).decode(errors="replace")


def _is_remark(statement: Node) -> bool:
    return any(each.type in ("string", "ellipsis") for each in statement.named_children)


def _is_nested(node: Node) -> bool:
    return node.parent is not None and node.parent.parent is not None
