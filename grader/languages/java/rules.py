"""Checks rules such as "no sort" on what a Java program's names mean, never on its text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.languages.java.calls import Calls
from grader.languages.java.names import Names
from grader.languages.java.sources import used_sources
from grader.languages.java.start import plausible_starts
from grader.languages.java.tree import METHODS, imported_by, java_tree, members, modifiers
from grader.languages.protocol import Rules, Sources, Target
from grader.languages.syntax import field, find, text
from grader.languages.usage import UNREADABLE, Use, ruling
from grader.results.model import Finding
from grader.text import spelling

if TYPE_CHECKING:
    from tree_sitter import Node

_LIBRARY = ("java.", "javax.")
# What does the job of a Python name under another name. A teacher may or may not mean it too.
_ALIKE = {
    "sorted": "sort parallelSort TreeSet TreeMap PriorityQueue",
    "sort": "sorted parallelSort TreeSet TreeMap PriorityQueue",
    "reversed": "reverse",
    "reverse": "reversed",
    "len": "length size",
    "count": "frequency",
    "index": "indexOf",
    "find": "indexOf",
    "replace": "replaceAll",
    "strip": "trim",
    "upper": "toUpperCase",
    "lower": "toLowerCase",
    "int": "parseInt parseLong",
    "float": "parseDouble",
    "str": "toString valueOf",
    "bin": "toBinaryString",
    "hex": "toHexString",
    "isqrt": "sqrt",
    "mean": "average",
    "set": "Set HashSet TreeSet LinkedHashSet distinct toSet",
    "dict": "Map HashMap TreeMap LinkedHashMap",
    "list": "List ArrayList LinkedList",
    "re": "Pattern matches replaceAll",
    "bisect": "binarySearch",
    "heapq": "PriorityQueue",
    "deque": "ArrayDeque LinkedList",
    "random": "Random",
    "for": "forEach",
}
_OTHER_MEANING = ("set", "next")
"""Methods of Java that only share the name of a Python built-in."""
# What a Java program needs to do what Python does without any import.
_BASIC = """
    ArrayList Arrays BufferedReader BufferedWriter BigInteger Collection Collections Collectors
    Comparator Entry File FileReader Files FileWriter HashMap HashSet InputStreamReader IntStream
    Iterator LinkedHashMap List Locale Map Objects Optional Path Paths PrintWriter Scanner Set
    Stream
"""
_ALWAYS = """
    Boolean Character Comparable Double Float Integer Iterable Long Math Object Override String
    StringBuffer StringBuilder System
"""
"""The usual types of `java.lang`, which need no import."""


def first_violation(rules: Rules, target: Target, entry: str, sources: Sources) -> Finding | None:
    """Returns the first rule that the target breaks, or else the first doubt."""
    used = used_sources(sources, entry, also=target.tested or ())
    roots = {java_tree(source): file for file, source in used.items()}
    if any(root.has_error for root in roots):
        return UNREADABLE
    calls = Calls(roots)
    starts = _starts(target, calls, entry) or _without_main(target, calls, entry, sources[entry])
    if not starts:
        return UNREADABLE
    try:
        usage = calls.usage(starts)
    except RecursionError:
        return UNREADABLE
    for uses in usage.uses.values():
        uses[:] = [each for use in uses for each in _as_forbidden(use, rules.forbid)]
    allowed = rules.imports
    imports = (
        [] if allowed is None else [e for r in roots for e in _other_imports(allowed, r, calls)]
    )
    start = calls.place(starts[0].child_by_field_name("name") or starts[0])
    return ruling(rules, usage, imports, start)


def _starts(target: Target, calls: Calls, entry: str) -> list[Node]:
    """Returns the methods and constructors that the grader may call."""
    if target.tested is not None:
        types = (each for nodes in calls.names.types.values() for each in nodes)
        own = (m for each in types for m in members(each) if m.type in METHODS)
        return [each for each in own if "private" not in modifiers(each)]
    wanted = set(map(spelling, target.names or ["main"]))
    pool = calls.names.types if target.is_class else calls.names.methods
    found = [each for name, nodes in pool.items() if spelling(name) in wanted for each in nodes]
    found = [each for each in found if calls.place(each).file == entry] or found
    if not target.is_class:
        # The grader tries a file's own classes before any that is nested in them.
        return [each for each in found if _depth(each) == min(map(_depth, found))]
    inherited = (m for each in found for base in calls.names.lineage(each) for m in members(base))
    return [each for each in inherited if each.type in METHODS and field(each, "name") != "main"]


def _without_main(target: Target, calls: Calls, entry: str, source: str) -> list[Node]:
    """Returns all that may start a program which is run by hand, if the target is a program."""
    names = {each.routine.name for each in plausible_starts(source)}
    types = (each for nodes in calls.names.types.values() for each in nodes if not target.names)
    own = (each for each in types if calls.place(each).file == entry)
    return [
        member
        for each in own
        for member in members(each)
        if member.type == "constructor_declaration"
        or (member.type in METHODS and field(member, "name") in names)
    ]


def _depth(node: Node) -> int:
    return 1 + _depth(node.parent) if node.parent else 0


def _as_forbidden(use: Use, forbidden: Sequence[str]) -> Iterator[Use]:
    for name in forbidden:
        is_method = use.name[:1].islower() and name[:1].islower()
        is_same = spelling(use.name) == spelling(name) if is_method else use.name == name
        if is_same or (name, use.name) == ("math", "Math"):
            yield use._replace(name=name, is_sure=use.is_sure and name not in _OTHER_MEANING)
        elif use.name in _ALIKE.get(name, "").split():
            yield use._replace(name=name, is_sure=False)


def _other_imports(allowed: Sequence[str], root: Node, calls: Calls) -> Iterator[Use]:
    """Yields what comes from packages that are not allowed. A list for Python leaves doubts."""
    listed = [each.removesuffix(".*") for each in allowed if each.startswith(_LIBRARY)]
    known = {each.rpartition(".")[2] for each in listed} if listed else set(_BASIC.split())
    unknown = list(_library_types(root, calls.names, known))
    for node, path in _library_paths(root):
        if any(f"{path}.".startswith(f"{each}.") for each in (*listed, "java.lang")):
            continue
        if listed and not any(each.startswith(path.removesuffix("*")) for each in listed):
            yield Use(path, calls.place(node))
        else:
            steps = path.split(".")
            brought = (each for each in unknown if "*" in steps or text(each) in steps)
            yield from (Use(text(each), calls.place(each), is_sure=False) for each in brought)


def _library_paths(root: Node) -> Iterator[tuple[Node, str]]:
    """Yields each import, and each type that is written with its package instead."""
    nodes = find(root, "scoped_type_identifier", "field_access")
    spelt = ((node, "".join(text(node).split())) for node in nodes)
    types = (pair for pair in spelt if pair[1].rpartition(".")[2][:1].isupper())
    return (pair for pair in (*imported_by(root), *types) if pair[1].startswith(_LIBRARY))


def _library_types(root: Node, names: Names, known: set[str]) -> Iterator[Node]:
    """Yields the names outside imports that look like a type which is not known."""
    known = known | set(names.types) | set(_ALWAYS.split())
    for top in (each for each in members(root) if each.type != "import_declaration"):
        for node in find(top, "type_identifier", "identifier"):
            name = text(node)
            is_type = name[:1].isupper() and not name.isupper() and not name.endswith("Exception")
            if (
                is_type
                and name not in known
                and not (names.variable(node) or name in names.methods)
            ):
                yield node
