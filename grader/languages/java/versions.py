"""Finds the later release of Java that explains a compiler's error."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from grader.execution.reply import Failure
from grader.languages.java.outline import methods
from grader.languages.java.tree import (
    TYPES,
    identifiers,
    is_name,
    java_tree,
    members,
    supertypes,
)
from grader.languages.syntax import field, find, first_line, inside, last_line, text, tokens, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_PRIMITIVES = ("integral_type", "floating_point_type", "boolean_type")
_OF_A_FILE = (*TYPES, "import_declaration", "method_declaration", "local_variable_declaration")
_ANY = "*"


def needed_release(failure: Failure, source: str, line: int, ours: int) -> int | None:
    """Returns the release that would not give this error, if it is later than ours."""
    code = failure.types[-1].removeprefix("compiler.err.")
    syntax = [(release, node) for release, node in _new_syntax(source) if release > ours]
    here = [release for release, node in syntax if first_line(node) <= line <= last_line(node)]
    here += [*_by_code(code, source, line), *_by_name(code, failure.text, source, line)]
    if _is_compact(source):
        here.append(25)
    if "preview" in code:  # Ours knows it only as an experiment.
        here.append(ours + 1)
    if max(here, default=0) <= ours:
        return None
    return max([*here, *(release for release, _ in syntax)])


def _is_compact(source: str) -> bool:
    """Returns whether the file's `main` stands in no class, and not through a stray brace."""
    root = java_tree(source)
    top = [node for node in members(root) if node.type != "import_declaration"]
    has_main = any((each.name, each.owner) == ("main", "") for each, _ in methods(source))
    is_broken = any(node.type == "ERROR" for node in root.children)
    return has_main and not is_broken and all(e.type in _OF_A_FILE and not e.has_error for e in top)


def _new_syntax(source: str) -> Iterator[tuple[int, Node]]:
    root = java_tree(source)
    for node in walk(root):
        if (
            (
                node.type == "template_expression"
                and field(node, "template_processor")
                in (
                    "STR",
                    "FMT",
                )
            )
            or node.type == "record_pattern"
            or _is_new_label(node)
        ):
            yield 21, node
        if node.type in ("type_pattern", "instanceof_expression") and _is_primitive(node):
            yield 23, node
    row = list(tokens(root))
    yield from _unnamed_variables(row)
    yield from _beyond_the_grammar(row)


def _is_new_label(node: Node) -> bool:
    return node.type == "switch_label" and any(
        each.type in ("pattern", "null_literal") for each in inside(node)
    )


def _is_primitive(pattern: Node) -> bool:
    return any(each.type in _PRIMITIVES for each in inside(pattern))


def _unnamed_variables(row: list[Node]) -> Iterator[tuple[int, Node]]:
    """Yields each `_`, unless one is read: that is allowed in no release."""
    blanks = [token for token in row if text(token) == "_"]
    if all(map(_declares, blanks)):
        yield from ((22, token) for token in blanks)


def _declares(blank: Node) -> bool:
    holder = blank.parent
    if not holder or blank.type == "underscore_pattern":
        return not holder or holder.type != "formal_parameter" or _is_of_a_lambda(holder)
    if holder.type == "lambda_expression":
        return holder.child_by_field_name("parameters") == blank
    return "pattern" in holder.type or holder.type in (
        "inferred_parameters",
        "instanceof_expression",
        "ERROR",
    )


def _is_of_a_lambda(parameter: Node) -> bool:
    owner = parameter.parent and parameter.parent.parent
    return bool(owner and owner.type == "lambda_expression")


def _beyond_the_grammar(row: list[Node]) -> Iterator[tuple[int, Node]]:
    """Yields the constructs for which tree-sitter has no rule, by their tokens."""
    for n, (token, after) in enumerate(pairwise(row)):
        if (token.type, text(after)) == ("import", "module") and is_name(
            row[min(n + 2, len(row) - 1)]
        ):
            yield 25, token
        elif token.type == "instanceof" or (token.type == "case" and after.type != "("):
            shape = "".join("n" if is_name(e) else text(e) for e in row[n + 1 : n + 12])
            is_label = token.type == "case"
            if re.match(r"n(\.n)+\([^)]", shape) or (is_label and shape.startswith("finaln")):
                yield 21, token


def _by_code(code: str, source: str, line: int) -> Iterator[int]:
    """Yields the release that lifted a restriction, by the compiler's name for it."""
    is_qualified_label = code.startswith("enum.label") and any(_at(source, line, "field_access"))
    if is_qualified_label or code.startswith(("instanceof.pattern.no.subtype", "feature.not.")):
        yield 21
    elif code.startswith("call.must.be.first") and _is_in_prologue(source, line):
        yield 25


def _is_in_prologue(source: str, line: int) -> bool:
    """Returns whether the line is a statement of a constructor itself, in no block of it."""
    inner = list(_at(source, line, "constructor_body", "block"))
    return any(node.type == "constructor_body" for node in inner) and not any(
        node.type == "block" and first_line(node) < line for node in inner
    )


def _at(source: str, line: int, *types: str) -> Iterator[Node]:
    return (e for e in find(java_tree(source), *types) if first_line(e) <= line <= last_line(e))


def _by_name(code: str, message: str, source: str, line: int) -> Iterator[int]:
    """Yields the release that brought a type or member which the compiler does not find."""
    symbol = re.search(r"symbol: +(\w+) (?:<.*?>)?(\w+)|(?:found for|^method) (\w+)", message)
    if not symbol or not code.startswith(("cant.resolve", "cant.apply", "invalid.mref")):
        if code.startswith("import.static.not.found") or code.startswith("doesnt.exist"):
            yield from _new_types(" ".join(map(text, _at(source, line, "import_declaration"))))
        return
    name = symbol[2] or symbol[3]
    calls = [e for e in _at(source, line, "method_invocation") if field(e, "name") == name]
    forms = [f"{name}/{len(inside(call, 'arguments'))}" for call in calls] or [name]
    keys = [f"{owner}.{form}" for owner in _owners(message, source, line) for form in forms]
    yield from filter(None, map(_since().get, keys))
    # A class of the student's own, which they forgot to hand in, may have a new type's name.
    used = [e for e in _at(source, line, "method_invocation") if field(e, "object") == name]
    if all(f"{name}.{field(call, 'name')}" in _since() for call in used):
        yield from _new_types(name)


def _new_types(words: str) -> Iterator[int]:
    return filter(None, (_since().get(f"{name}.{_ANY}") for name in re.findall(r"\w+", words)))


def _owners(message: str, source: str, line: int) -> set[str]:
    """Returns the types in which the compiler looked for a member."""
    places = r"(?:location: (?:variable \w+ of type|\w+)|in (?:class|interface)) ([\w.]+)"
    paths = re.findall(places, message) + re.findall(r"method ([\w.]+)\.(?:<.*?>)?\w+\(", message)
    owners = {path.rpartition(".")[2] for path in paths}
    own = [node for node in find(java_tree(source), *TYPES) if field(node, "name") in owners]
    owners.update(*map(supertypes, own))
    owners.update(text(inside(node)[0]) for node in _at(source, line, "method_reference"))
    statics = (e for e in members(java_tree(source)) if text(e).startswith("import static"))
    return owners.union(*(identifiers(text(each)) for each in statics)) if own else owners


@cache
def _since() -> dict[str, int]:
    """Returns the release of each `Type.*`, `Type.member`, and `Type.method/arguments`."""
    rows = Path(__file__).with_name("newer_names.txt").read_text("utf-8").splitlines()
    since: dict[str, int] = {}
    for release, owner, *names in (row.split() for row in rows if not row.startswith("#")):
        for name in (*names, *(each.partition("/")[0] for each in names)):
            since.setdefault(f"{owner}.{name}", int(release))
    return since
