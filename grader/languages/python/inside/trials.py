"""Tells which top-level statements only try the functions out, and which those depend on.

This chooses only the first way to load a module. Before a point is lost, the others are tried.
"""

import _ast
import builtins

from grader.languages.python.inside.trees import (
    bound,
    children,
    is_guard,
    mentioned,
    names_in,
    walk,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_FUNCTIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, _ast.ClassDef)
_READ_ONLY = {*dir(str), "get", "keys", "items", "values", "copy", "cache_info"}
_SCALARS = {"len", "sum", "int", "float", "str", "repr", "bool", "round", "abs", "range", "input"}
_OUTSIDE = {"input", "stdin", "argv", "parse_args", "open", "read_text"}
_SETTINGS = {"setrecursionlimit", "stack_size", "getcontext", "setlocale", "seed", "chdir"}
_INTERPRETER = "<settings>"
"""Stands for the interpreter's own state, on which every function depends."""
_RESULT = "<result>"


class _Statement:
    """What a top-level statement, or a call of what it defines, does to global names."""

    def __init__(self, node: "Any", code: "Any", own: set[str]) -> None:
        # `own` are the module's functions that are not graded, which may change their arguments.
        self.node, nodes = node, list(walk(node))
        self.is_definition = isinstance(node, _DEFINITIONS)
        self.uses = names_in(code) & mentioned(node)
        self.binds = {name for each in nodes for name in bound(each)} & set(code.co_names)
        self.assigns = {n for each in nodes if isinstance(each, _ast.Global) for n in each.names}
        self.aliases: dict[str, set[str]] = {}
        for targets, value in (pair for each in nodes for pair in _flows(each)):
            for target in targets:
                self.aliases.setdefault(target, set()).update(_roots(value))
        touched = {name for each in nodes for name in _touched(each, own)}
        self.mutates = _closure(touched, lambda name: self.aliases.get(name, set())) & self.uses
        self.returns = _closure({_RESULT}, lambda name: self.aliases.get(name, set())) & self.uses
        holders = (each.value for each in nodes if _is_assigned_into(each))
        self.assigns |= {getattr(holder, "id", "") for holder in holders} & self.uses
        if any(getattr(each, "attr", getattr(each, "id", "")) in _SETTINGS for each in nodes):
            self.assigns.add(_INTERPRETER)


class _Module:
    def __init__(self, body: "list[Any]", codes: "list[Any]", graded: set[str]) -> None:
        functions = {each.name for each in body if isinstance(each, _FUNCTIONS)}
        pairs = zip(body, codes, strict=True)
        self.statements = [_Statement(node, code, functions - graded) for node, code in pairs]
        self.graded = graded
        self._all_effects: list[set[str]] = []
        self._binders: dict[str, list[_Statement]] = {}
        for statement in self.statements:
            for name in statement.binds:
                self._binders.setdefault(name, []).append(statement)
        self._fixed = {
            n for n, each in self._binders.items() if all(_is_fixed(s.node) for s in each)
        }

    def is_trial(self, statement: _Statement) -> bool:
        if statement.is_definition or is_guard(statement.node):
            return False
        return not self._reached(statement.uses).isdisjoint({"input", *self.graded})

    def asks(self, statement: _Statement) -> bool:
        """Returns whether a statement takes something from outside, which only home may have."""
        if statement.is_definition or is_guard(statement.node):
            return False
        nodes = (n for each in (statement, *self._called(statement.uses)) for n in walk(each.node))
        return any(getattr(node, "attr", getattr(node, "id", "")) in _OUTSIDE for node in nodes)

    def hides(self, statement: _Statement) -> bool:
        """Returns whether a statement takes a built-in's name, such as `sum`, from a function."""
        if statement.is_definition or is_guard(statement.node):
            return False
        taken = statement.binds & mentioned(statement.node, _ast.Store) & vars(builtins).keys()
        return bool(taken) and not taken.isdisjoint(self._reached(self.graded))

    def needed(self, given: set[int]) -> set[int]:
        """Returns the indices of the statements that a graded function or a given one may need."""
        self._all_effects = effects = self._all_effects or list(map(self._effects, self.statements))
        names, found = {_INTERPRETER, *self.graded}, set(given)
        names = names.union(*(self.statements[index].uses for index in given))
        while new := {n for n, effect in enumerate(effects) if effect & names} - found:
            found |= new
            names = names.union(*(self.statements[index].uses for index in new))
        return found

    def _effects(self, statement: _Statement) -> set[str]:
        """Returns the names that running a statement may change, apart from trying things out."""
        if is_guard(statement.node):
            return set()
        if statement.is_definition:
            decorators = set().union(*map(mentioned, statement.node.decorator_list))
            is_class = isinstance(statement.node, _ast.ClassDef)
            own = self._changed([statement]) if is_class else set()
            return statement.binds | own | self._changed(self._called(decorators))
        names = self._reached(statement.uses, self.graded)
        effects = self._changed([statement, *self._called(names - self.graded, self.graded)])
        for name in names & self.graded:
            # What a graded function keeps for itself is as fresh in a case as if it never ran.
            others = self._reached(self.graded - {name}, {name})
            effects |= self._changed(self._called({name})) & others - {_INTERPRETER}
        return statement.binds | effects

    def _changed(self, statements: list[_Statement]) -> set[str]:
        mutated = _closure(set().union(*(each.mutates for each in statements)), self._aliases)
        mutated -= vars(builtins).keys() - self._binders.keys()
        return (mutated - self._fixed).union(*(each.assigns for each in statements))

    def _aliases(self, name: str) -> set[str]:
        found = (s.returns if s.is_definition else s.aliases.get(name, ()) for s in self._of(name))
        return set[str]().union(*found) - self.graded

    def _called(self, names: set[str], ends: "Any" = ()) -> list[_Statement]:
        reached = self._reached(names, ends).difference(ends)
        return [each for name in reached for each in self._of(name) if _holds_code(each)]

    def _reached(self, names: set[str], ends: "Any" = ()) -> set[str]:
        """Returns the names, and all that the code behind them uses, not looking into `ends`."""

        def used(name: str) -> set[str]:
            holders = [] if name in ends else filter(_holds_code, self._of(name))
            return set[str]().union(*(each.uses for each in holders))

        return _closure(names, used)

    def _of(self, name: str) -> list[_Statement]:
        return self._binders.get(name, [])


class Roles:
    """The indices of the statements that have each role. A statement may have several."""

    def __init__(self, body: "list[Any]", codes: "list[Any]", graded: set[str]) -> None:
        module = _Module(body, codes, graded)
        self.trials = {n for n, each in enumerate(module.statements) if module.is_trial(each)}
        self.asking = {n for n, each in enumerate(module.statements) if module.asks(each)}
        self.hiding = {n for n, each in enumerate(module.statements) if module.hides(each)}
        self.needed = module.needed(set())
        self.with_needs = module.needed


def _closure(names: set[str], next_to: "Callable[[str], set[str]]") -> set[str]:
    found, waiting = set(names), list(names)
    for name in waiting:
        waiting += (new := next_to(name) - found)
        found |= new
    return found


def _holds_code(statement: _Statement) -> bool:
    value = getattr(statement.node, "value", None)
    return statement.is_definition or isinstance(value, _ast.Lambda | _ast.Name)


def _is_fixed(node: "Any") -> bool:
    """Returns whether a statement binds something that using does not change."""
    is_constant = isinstance(getattr(node, "value", None), _ast.Constant)
    return is_constant or isinstance(node, (*_FUNCTIONS, _ast.Import))


def _is_assigned_into(node: "Any") -> bool:
    return isinstance(node, _ast.Attribute | _ast.Subscript) and type(node.ctx) is not _ast.Load


def _flows(node: "Any") -> "Iterator[tuple[set[str], Any]]":
    """Yields names, with the value of which they may become a part or an alias."""
    if isinstance(node, _ast.Assign):
        yield set().union(*(mentioned(each, _ast.Store) for each in node.targets)), node.value
    elif isinstance(node, _ast.AnnAssign | _ast.NamedExpr) and node.value:
        yield mentioned(node.target, _ast.Store), node.value
    elif isinstance(node, _ast.For | _ast.comprehension):
        yield mentioned(node.target), node.iter
    elif isinstance(node, _ast.Return) and node.value:
        yield {_RESULT}, node.value


def _touched(node: "Any", own: set[str]) -> "Iterator[str]":
    """Yields the names whose objects a node may change."""
    if _is_assigned_into(node):
        yield from _roots(node.value)
    elif isinstance(node, _ast.AugAssign):
        yield from _roots(node.target)
    elif isinstance(node, _ast.Call):
        if isinstance(node.func, _ast.Attribute) and node.func.attr not in _READ_ONLY:
            yield from _roots(node.func.value)
        elif getattr(node.func, "id", "") in {"next", *own}:
            yield from _passed(node)
    elif isinstance(node, _ast.Expr) and isinstance(call := node.value, _ast.Call):
        # A call whose result is dropped is made for its effect.
        yield from () if getattr(call.func, "id", "") == "print" else _passed(call)


def _passed(call: "Any") -> set[str]:
    return set().union(*map(_roots, (*call.args, *(each.value for each in call.keywords))))


def _roots(value: "Any") -> set[str]:
    """Returns the names whose objects a value may be, hold, or be a part of."""
    if isinstance(value, _ast.Name):
        return {value.id}
    if isinstance(value, _ast.Attribute | _ast.Subscript | _ast.Starred):
        return _roots(value.value)
    is_new = isinstance(value, _ast.BinOp | _ast.Compare | _ast.JoinedStr | _ast.Lambda)
    if is_new or (isinstance(value, _ast.Call) and getattr(value.func, "id", "") in _SCALARS):
        return set()
    return set().union(*map(_roots, children(value)))
