"""Checks rules such as "no sorted" on what a Python program's names mean, never on its text."""

import ast
from collections.abc import Iterator, Sequence

from grader.languages.protocol import Rules, Sources, Target
from grader.languages.python.flow import Flow, TooLong
from grader.languages.python.modules import Modules
from grader.languages.python.replaced import without_replaced
from grader.languages.python.scopes import Scope
from grader.languages.python.tree import last_name
from grader.languages.usage import START, UNREADABLE, Use, ruling
from grader.notebooks import is_notebook
from grader.results.model import Finding, Place
from grader.text import spelling


def first_violation(rules: Rules, target: Target, entry: str, sources: Sources) -> Finding | None:
    """Returns the first rule that the target breaks, or else the first doubt.

    Only code that it can reach counts, so that another part may use what this one must not.
    """
    if not (target.names and is_notebook(sources[entry])):
        return _violation(rules, target, entry, sources)
    # A later definition wins, unless an error keeps its cell from getting there.
    surely, perhaps = (
        _violation(rules, target, entry, {**sources, entry: without_replaced(sources[entry], sure)})
        for sure in (True, False)
    )
    return perhaps or (surely and UNREADABLE)


def _violation(rules: Rules, target: Target, entry: str, sources: Sources) -> Finding | None:
    try:
        modules = Modules(entry, sources, is_program=not target.names)
        if not modules.is_whole:
            return UNREADABLE
        top = modules.by_file[entry]
        names = _names(target, top)
        usage = Flow(modules).usage(names, top)
    except (TooLong, RecursionError):
        return UNREADABLE
    if not (usage.links[START] or usage.uses[START]):
        return UNREADABLE
    binders = [each for name in names for each in top.binders.get(name, ())]
    start = Place(entry, getattr(binders[0], "lineno", 1) if binders else 1)
    imports = () if rules.imports is None else _other_imports(rules.imports, modules)
    return ruling(rules, usage, imports, start)


def _names(target: Target, top: Scope) -> list[str]:
    """Returns the target's names as the student spelt them."""
    found = []
    for name in target.names:
        alike = [each for each in top.binders if spelling(each) == spelling(name)]
        found += [name] if name in top.binders else alike[:1]
    return found or list(target.names[:1])


def _other_imports(allowed: Sequence[str], modules: Modules) -> Iterator[Use]:
    for node, each in modules.imports.items():
        file, steps = modules.around[node].file, [*each.module.split("."), each.member]
        paths = {".".join(steps[:count]) for count in range(1, len(steps) + 1)}
        is_own = modules.path_of(each.module, file) is not None
        if not is_own and paths.isdisjoint([*allowed, "__future__"]):
            yield Use(each.module, Place(file, each.line))
    for node, scope in modules.around.items():
        if isinstance(node, ast.Name) and last_name(node) == "__import__":
            yield Use(node.id, Place(scope.file, node.lineno))
