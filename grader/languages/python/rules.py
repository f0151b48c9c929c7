"""Checks rules such as "no sorted" on a Python program's syntax tree, never on its text."""

import ast
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from itertools import filterfalse

from grader.languages.protocol import Rules, Sources
from grader.languages.python.inside.trees import called, is_guard, mentioned
from grader.reasons import Cause, because
from grader.results.model import Finding, Place, Verdict

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_KEYWORDS: dict[str, tuple[type, ...]] = {
    "for": (ast.For, ast.AsyncFor, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "while": (ast.While,),
    "if": (ast.If, ast.IfExp),
    "lambda": (ast.Lambda,),
    "global": (ast.Global,),
    "try": (ast.Try,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
}
_Code = list[tuple[str, ast.stmt]]


def first_violation(rules: Rules, subject: str, entry: str, sources: Sources) -> Finding | None:
    """Returns the first rule that the function or class breaks, or with "" the whole program.

    Only code that it can reach counts, so that another part may use what this one must not.
    """
    code = _statements(entry, sources)
    reached = _reached(subject, code) if subject else code
    if not reached:
        return None  # It does not compile or is not there, which running it will show.
    importing = [each for each in code if not (subject and is_guard(each[1]))]
    found = [*_imports(rules, importing, entry, sources), *_forbidden(rules, reached, code)]
    if rules.recursive and not _is_recursive(reached):
        file, statement = reached[0]
        found.append(_violation("rule_recursive", file, statement.lineno))
    return found[0] if found else None


def _violation(key: str, file: str, line: int, **details: str) -> Finding:
    return Finding(Verdict.RULE_VIOLATION, because(Cause.RULE, key, **details), Place(file, line))


def _statements(entry: str, sources: Sources) -> _Code:
    """Returns the top-level statements of the entry, and of the student's modules it imports."""
    code: _Code = []
    files = [entry]
    for file in files:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            tree = ast.parse(sources[file])
            code += [(file, statement) for statement in tree.body]
            paths = (_path_of(module, entry, sources) for _, module in _modules(tree))
            files += {path: None for path in paths if path and path not in files}
    return code


def _modules(tree: ast.AST) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from ((node.lineno, name) for name in names if name != "__future__")
        elif isinstance(node, ast.Name) and node.id == "__import__":
            yield node.lineno, node.id


def _path_of(module: str, entry: str, sources: Sources) -> str | None:
    stem = posixpath.join(posixpath.dirname(entry), module.replace(".", "/"))
    return next((path for path in (f"{stem}.py", f"{stem}/__init__.py") if path in sources), None)


def _imports(rules: Rules, code: _Code, entry: str, sources: Sources) -> Iterator[Finding]:
    if rules.imports is None:
        return
    for file, statement in code:
        for line, module in _modules(statement):
            is_own = _path_of(module, entry, sources)
            if not is_own and module.partition(".")[0] not in rules.imports:
                yield _violation("rule_import", file, line, module=module)


def _forbidden(rules: Rules, reached: _Code, code: _Code) -> Iterator[Finding]:
    own = {name for _, statement in code for name in _own_names(statement)}
    inner = (each for _, statement in code for each in getattr(statement, "body", ()))
    # A helper module's function is called like a method, as in `tools.sort(items)`.
    helpers = (statement for file, statement in code if file != code[0][0])
    methods = {each.name for each in (*inner, *helpers) if isinstance(each, _FUNCTIONS)}
    for file, statement in reached:
        local = own | _locals(statement)
        for node in filterfalse(is_guard, _running(statement)):
            used = [word for word, nodes in _KEYWORDS.items() if type(node) in nodes]
            if isinstance(node, ast.Name) and node.id not in local:
                used.append(node.id)
            elif isinstance(node, ast.Attribute) and node.attr not in methods:
                used.append(node.attr)
            elif isinstance(node, ast.alias) and node.name not in own:
                used.append(node.name)
            for name in set(used) & set(rules.forbid):
                yield _violation("rule_forbidden", file, getattr(node, "lineno", 1), name=name)


def _own_names(statement: ast.stmt) -> set[str]:
    """Returns what a top-level statement defines, unless only as another name for itself."""
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    return mentioned(statement, ast.Store) - mentioned(statement, ast.Load)


def _locals(statement: ast.stmt) -> set[str]:
    """Returns the names that hide built-ins: a variable named `sum` is not the function."""
    inner = {node.name for node in ast.walk(statement) if isinstance(node, _FUNCTIONS)}
    return inner | (_variables(statement) - called(statement))


def _variables(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (mentioned(tree, ast.Store) | {n.arg for n in nodes if isinstance(n, ast.arg)}) - shared


def _running(tree: ast.AST) -> list[ast.AST]:
    """Returns all nodes but those of type hints."""
    nodes = [tree]
    for node in nodes:
        hints = (getattr(node, "annotation", None), getattr(node, "returns", None))
        nodes += [inner for inner in ast.iter_child_nodes(node) if inner not in hints]
    return nodes


def _reached(subject: str, code: _Code) -> _Code:
    definers: dict[str, _Code] = {}
    for file, statement in code:
        for name in _bound(statement):
            definers.setdefault(name, []).append((file, statement))
    reached = list(definers.pop(subject, ()))
    for _, statement in reached:
        local = _variables(statement) if isinstance(statement, _DEFINITIONS) else set()
        for node in _running(statement):
            name = getattr(node, "id", None) or getattr(node, "attr", getattr(node, "name", ""))
            if name not in local or not isinstance(node, ast.Name):
                reached += [each for each in definers.pop(name, ()) if each not in reached]
    return reached


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    if is_guard(statement):
        return set()
    nodes = list(ast.walk(statement))
    imported = {n.asname or n.name.partition(".")[0] for n in nodes if isinstance(n, ast.alias)}
    defined = {node.name for node in nodes if isinstance(node, _FUNCTIONS)}
    return mentioned(statement, ast.Store) | imported | defined


def _is_recursive(reached: _Code) -> bool:
    calls: dict[str, set[str]] = {}
    for _, statement in reached:
        for node in ast.walk(statement):
            if isinstance(node, _FUNCTIONS):
                calls.setdefault(node.name, set()).update(_calls_of(node))
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                calls |= {name: set(_calls_of(node.value)) for name in mentioned(node, ast.Store)}
    # Take away each function that calls no remaining one. What stays lies on or before a cycle.
    while ends := [name for name, callees in calls.items() if callees.isdisjoint(calls)]:
        for name in ends:
            del calls[name]
    return bool(calls)


def _calls_of(function: ast.AST) -> Iterator[str]:
    local = _variables(function)
    for node in ast.walk(function):
        if not isinstance(node, ast.Call):
            continue
        # `map(flatten, items)` calls it too. `items.count(x)` in a function `count` does not.
        names = {each.id for each in (node.func, *node.args) if isinstance(each, ast.Name)}
        yield from names - local
        arguments = getattr(getattr(function, "args", None), "args", [])
        if isinstance(node.func, ast.Attribute) and arguments and arguments[0].arg == "self":
            yield node.func.attr
