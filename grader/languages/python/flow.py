"""Follows what may flow into each Python name, to tell `self.left.count()` from `text.count()`.

It disregards the order of statements, and goes over all reached code until nothing is new.
"""

import ast
from collections.abc import Hashable, Sequence
from itertools import count

from grader.languages.python.heap import BASES
from grader.languages.python.lookup import Lookup, has_self
from grader.languages.python.modules import Modules
from grader.languages.python.scopes import (
    CALLABLES,
    COMPREHENSIONS,
    Scope,
    evaluated_inside,
    evaluated_outside,
)
from grader.languages.python.things import (
    CONTAINER,
    DATA,
    NONE,
    NOTHING,
    Sort,
    Thing,
    Things,
    joined,
    packed,
    passed_through,
    unpacked,
)
from grader.languages.python.tree import last_name
from grader.languages.usage import START, Usage
from grader.results.model import Place

_KEYWORDS: dict[str, tuple[type, ...]] = {
    "for": (ast.For, ast.AsyncFor, *COMPREHENSIONS),
    "while": (ast.While,),
    "if": (ast.If, ast.IfExp),
    "lambda": (ast.Lambda,),
    "global": (ast.Global,),
    "try": (ast.Try, ast.TryStar),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "match": (ast.Match,),
}
_KEYWORD_OF = {node: word for word, nodes in _KEYWORDS.items() for node in nodes}
_PUTTING = ("append", "appendleft", "add", "insert", "setdefault", "put")
_TAKING = ("pop", "popleft", "get", "setdefault")
_OPERATORS = (ast.BinOp, ast.UnaryOp, ast.FormattedValue, ast.Compare)
_MOST_STEPS = 100_000


class TooLong(Exception):
    """The code is too large to follow."""


class Flow:
    def __init__(self, modules: Modules) -> None:
        self._modules, self._lookup, self._steps = modules, Lookup(modules), count()

    def usage(self, subjects: Sequence[str], entry: Scope) -> Usage:
        """Returns what the entry's functions or classes use, or with none, the whole program."""
        units: dict[Hashable, None] = {}
        while True:
            before = (self._lookup.heap.growth, len(units))
            self._lookup.usage, self._lookup.unit = Usage(), START
            self._start(subjects, entry)
            done: set[Hashable] = {START}
            while fresh := [e for e in self._lookup.usage.reached(surely=False) if e not in done]:
                for unit in fresh:
                    self._lookup.unit = unit
                    self._run(unit)
                done.update(fresh)
                units.update(dict.fromkeys(fresh))
            if before == (self._lookup.heap.growth, len(units)):
                return self._lookup.usage

    def _start(self, subjects: Sequence[str], entry: Scope) -> None:
        for module in () if subjects else self._modules.by_file.values():
            for statement in evaluated_inside(module.node):
                self._lookup.usage.link(START, statement)
        for thing in joined(
            self._lookup.read(entry, name, Place(entry.file, 1)) for name in subjects
        ):
            self._lookup.invoke(thing, [], {"": DATA})
            for _, method in self._lookup.heap.methods(thing.of) if thing.is_a(Sort.CLASS) else ():
                itself = frozenset({Thing(Sort.INSTANCE, thing.of)})
                self._lookup.enter(method, [itself] * has_self(method), {"": DATA})

    def _run(self, unit: Hashable) -> None:
        if not isinstance(unit, Scope):
            assert isinstance(unit, ast.AST)
            self._eval(unit)
            return
        node = unit.node
        outer = {each: self._eval(each) for each in evaluated_outside(node)}
        if isinstance(node, ast.ClassDef):
            bases = (outer[each] for each in node.bases if last_name(each) != "object")
            self._lookup.heap.add(unit, BASES, joined(bases))
        elif isinstance(node, CALLABLES):
            self._bind_defaults(unit, node.args, outer)
        results = [self._eval(each) for each in evaluated_inside(node)]
        if isinstance(node, ast.Lambda):
            self._lookup.heap.add(unit, "", results[-1])

    def _bind_defaults(
        self, function: Scope, args: ast.arguments, values: dict[ast.AST, Things]
    ) -> None:
        plain = zip(reversed([*args.posonlyargs, *args.args]), args.defaults[::-1], strict=False)
        for parameter, default in (*plain, *zip(args.kwonlyargs, args.kw_defaults, strict=True)):
            self._lookup.heap.add(function, parameter.arg, values[default] if default else NOTHING)

    def _eval(self, node: ast.AST) -> Things:
        """Returns what a node may give, and notes what it uses, calls and assigns."""
        if next(self._steps) > _MOST_STEPS:
            raise TooLong
        if word := _KEYWORD_OF.get(type(node)):
            self._lookup.use(word, self._lookup.place(node))
        if isinstance(node, ast.expr):
            return self._expression(node)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                pass  # A unit of its own, once something names it.
            case ast.Assign(targets=targets, value=value):
                self._assign_all(targets, value)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                self._assign(target, self._eval(value))
            case ast.AugAssign(target=target, value=value):
                self._assign(target, self._eval(value) | self._eval(target))
            case ast.For() | ast.AsyncFor():
                self._assign(node.target, self._items(node.iter))
                self._eval_all([*node.body, *node.orelse])
            case ast.withitem(context_expr=value, optional_vars=ast.expr() as target):
                self._assign(target, self._eval(value))
            case ast.Return(value=ast.expr() as value):
                self._lookup.heap.add(self._modules.around[node], "", self._eval(value))
            case _:
                return self._eval_all(evaluated_inside(node))
        return NOTHING

    def _eval_all(self, nodes: Sequence[ast.AST]) -> Things:
        return joined([self._eval(each) for each in nodes])

    def _expression(self, node: ast.expr) -> Things:
        match node:
            case ast.Constant(value=value):
                return NONE if value is None else DATA
            case ast.Name():
                return self._lookup.name(node)
            case ast.Attribute():
                return self._lookup.attribute(node, self._eval(node.value))
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                self._lookup.usage.link(self._lookup.unit, self._modules.within[node])
                return frozenset({Thing(Sort.FUNCTION, self._modules.within[node])})
            case ast.Subscript(value=value, slice=index):
                self._eval(index)
                things = self._operand(value)
                return things if isinstance(index, ast.Slice) else unpacked(things)
            case ast.Starred(value=value):
                return self._items(value)
            case ast.NamedExpr(target=target, value=value):
                self._assign(target, things := self._eval(value))
                return things
            case ast.IfExp(test=test, body=body, orelse=orelse):
                self._eval(test)
                return self._eval_all([body, orelse])
            case ast.Yield() | ast.YieldFrom():
                things = joined(map(self._operand, evaluated_inside(node)))
                things = packed(things) if isinstance(node, ast.Yield) else things
                self._lookup.heap.add(self._modules.around[node], "", things)
                return NOTHING
        return self._compound(node)

    def _compound(self, node: ast.expr) -> Things:
        parts = evaluated_inside(node)
        if isinstance(node, COMPREHENSIONS):
            for loop in node.generators:
                self._assign(loop.target, self._items(loop.iter))
                for test in loop.ifs:
                    self._lookup.use("if", self._lookup.place(test))
                    self._eval(test)
            results = [e for e in ast.iter_child_nodes(node) if e not in node.generators]
            return packed(self._eval_all(results))
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict):
            return packed(self._eval_all(parts))
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot):
            self._eval_all(parts)
            return DATA
        things = joined(map(self._operand if isinstance(node, _OPERATORS) else self._eval, parts))
        return things if isinstance(node, ast.BinOp | ast.BoolOp | ast.Await) else DATA

    def _items(self, node: ast.expr) -> Things:
        return unpacked(self._operand(node))

    def _operand(self, node: ast.AST) -> Things:
        self._lookup.touch(things := self._eval(node))
        return things

    def _assign_all(self, targets: list[ast.expr], value: ast.expr) -> None:
        match targets, value:
            case [ast.Tuple(elts=names)], ast.Tuple(elts=values) if len(names) == len(values):
                for name, each in zip(names, values, strict=True):
                    self._assign(name, self._eval(each))
            case _:
                things = self._eval(value)
                for target in targets:
                    self._assign(target, things)

    def _assign(self, target: ast.expr, things: Things) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            for each in target.elts:
                self._assign(each, unpacked(things))
        elif isinstance(target, ast.Starred):
            self._assign(target.value, packed(things))
        else:
            self._eval_all(evaluated_inside(target))
            self._store(target, things)

    def _store(self, target: ast.expr, things: Things) -> None:
        if isinstance(target, ast.Name):
            self._lookup.heap.add(self._modules.around[target].owner(target.id), target.id, things)
        elif isinstance(target, ast.Attribute):
            self._lookup.heap.add(None, target.attr, things)
        elif isinstance(target, ast.Subscript):
            is_slice = isinstance(target.slice, ast.Slice)
            self._store(target.value, things if is_slice else packed(things))

    def _call(self, node: ast.Call) -> Things:
        given = [self._eval(each) for each in node.args]
        named = {each.arg or "": self._eval(each.value) for each in node.keywords}
        if "" in named or any(isinstance(each, ast.Starred) for each in node.args):
            named[""] = unpacked(named.get("", NOTHING)) | joined(given)
        holders = NOTHING
        if isinstance(node.func, ast.Attribute):
            holders = self._eval(node.func.value)
            callees = self._lookup.attribute(node.func, holders, is_called=True)
        elif isinstance(node.func, ast.Name):
            callees = self._lookup.name(node.func, is_called=True)
            if node.func.id == "super" and (cls := _class_around(self._modules.around[node])):
                return frozenset({Thing(Sort.SUPER, cls)})
        else:
            callees = self._eval(node.func)
        is_foreign = any(each.is_foreign for each in callees)
        is_sure = not (is_foreign and holders)
        things = joined([self._lookup.invoke(each, given, named, is_sure) for each in callees])
        if is_foreign:
            things |= self._call_library(node.func, holders, [*given, *named.values()])
        return things

    def _call_library(self, callee: ast.expr, holders: Things, given: list[Things]) -> Things:
        name, arguments = last_name(callee), joined(given)
        if isinstance(callee, ast.Attribute) and name in _PUTTING and given:
            self._store(callee.value, packed(given[-1]))
        elif isinstance(callee, ast.Attribute) and name in ("extend", "update"):
            self._store(callee.value, arguments)
        elif name not in ("isinstance", "type", "id"):
            self._lookup.touch(arguments, hook=f"__{name}__")
            inputs = unpacked(arguments) | unpacked(holders)
            for each in arguments:  # As in `map(flatten, items)`.
                if each.is_a(Sort.FUNCTION, Sort.METHOD, Sort.CLASS):
                    arguments |= self._lookup.invoke(each, [], {"": inputs})
        if isinstance(callee, ast.Attribute) and name in _TAKING:
            return unpacked(holders) | joined(given[1:])
        if name in ("list", "tuple", "set", "sorted", "reversed", "deque") and not holders:
            return CONTAINER | packed(unpacked(joined(given[:1])))
        return passed_through(arguments | holders)


def _class_around(scope: Scope | None) -> Scope | None:
    while scope and not scope.is_class:
        scope = scope.parent
    return scope
