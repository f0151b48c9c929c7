"""Follows what may flow into each Python name, to tell `self.left.count()` from `text.count()`.

It disregards the order of statements, and goes over all reached code until nothing is new.
"""

import ast
import builtins
import posixpath
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from itertools import count

from grader.languages.python.heap import BASES, Heap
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
    LIBRARY,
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
from grader.languages.python.tree import DEFINITIONS, last_name
from grader.languages.usage import START, Usage, Use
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
_BUILT_IN_MEMBERS = {
    name for each in (str, list, dict, set, int, float, deque) for name in dir(each)
}
_PUTTING = ("append", "appendleft", "add", "insert", "setdefault", "put")
_TAKING = ("pop", "popleft", "get", "setdefault")
_BY_TEXT = ("getattr", "globals", "eval", "exec")
_CONSTRUCTORS = ("__new__", "__init__", "__post_init__")
_OPERATORS = (ast.BinOp, ast.UnaryOp, ast.FormattedValue, ast.Compare)
_CALLABLE = (Sort.FUNCTION, Sort.METHOD, Sort.WRAPPED, Sort.CLASS, Sort.LIBRARY)
_MOST_STEPS = 100_000


class TooLong(Exception):
    """The code is too large to follow."""


class Flow:
    def __init__(self, modules: Modules) -> None:
        self._modules, self._heap = modules, Heap(modules)
        self._usage, self._steps = Usage(), count()
        self._unit: Hashable = START
        self._functions = [e for e in modules.within.values() if isinstance(e.node, CALLABLES)]
        self._methods: defaultdict[str, list[Scope]] = defaultdict(list)
        for each in self._functions:
            if each.parent and each.parent.is_class:
                self._methods[getattr(each.node, "name", "")].append(each)

    def usage(self, subjects: Sequence[str], entry: Scope) -> Usage:
        """Returns what the entry's functions or classes use, or with none, the whole program."""
        units: dict[Hashable, None] = {}
        while True:
            before = (self._heap.growth, len(units))
            self._usage, self._unit = Usage(), START
            self._start(subjects, entry)
            done: set[Hashable] = {START}
            while fresh := [e for e in self._usage.reached(surely=False) if e not in done]:
                for self._unit in fresh:
                    self._run(self._unit)
                done.update(fresh)
                units.update(dict.fromkeys(fresh))
            if before == (self._heap.growth, len(units)):
                return self._usage

    def _start(self, subjects: Sequence[str], entry: Scope) -> None:
        for module in () if subjects else self._modules.by_file.values():
            for statement in evaluated_inside(module.node):
                self._usage.link(START, statement)
        for thing in joined(self._read(entry, name, Place(entry.file, 1)) for name in subjects):
            self._invoke(thing, [], {"": DATA})
            for _, method in self._heap.methods(thing.of) if thing.is_a(Sort.CLASS) else ():
                itself = frozenset({Thing(Sort.INSTANCE, thing.of)})
                self._enter(method, [itself] * _has_self(method), {"": DATA})

    def _run(self, unit: Hashable) -> None:
        if not isinstance(unit, Scope):
            assert isinstance(unit, ast.AST)
            self._eval(unit)
            return
        node = unit.node
        outer = {each: self._eval(each) for each in evaluated_outside(node)}
        if isinstance(node, ast.ClassDef):
            bases = (outer[each] for each in node.bases if last_name(each) != "object")
            self._heap.add(unit, BASES, joined(bases))
        elif isinstance(node, CALLABLES):
            self._bind_defaults(unit, node.args, outer)
        results = [self._eval(each) for each in evaluated_inside(node)]
        if isinstance(node, ast.Lambda):
            self._heap.add(unit, "", results[-1])

    def _bind_defaults(
        self, function: Scope, args: ast.arguments, values: dict[ast.AST, Things]
    ) -> None:
        plain = zip(reversed([*args.posonlyargs, *args.args]), args.defaults[::-1], strict=False)
        for parameter, default in (*plain, *zip(args.kwonlyargs, args.kw_defaults, strict=True)):
            self._heap.add(function, parameter.arg, values[default] if default else NOTHING)

    def _place(self, node: ast.AST) -> Place:
        line = node.end_lineno if isinstance(node, ast.Attribute) else getattr(node, "lineno", 1)
        return Place(self._modules.around[node].file, line or 1)

    def _use(self, name: str, place: Place, is_sure: bool = True) -> None:
        self._usage.uses[self._unit].append(Use(name, place, is_sure))

    def _eval(self, node: ast.AST) -> Things:
        """Returns what a node may give, and notes what it uses, calls and assigns."""
        if next(self._steps) > _MOST_STEPS:
            raise TooLong
        if word := _KEYWORD_OF.get(type(node)):
            self._use(word, self._place(node))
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
                self._heap.add(self._modules.around[node], "", self._eval(value))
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
                return self._name(node)
            case ast.Attribute():
                return self._attribute(node, self._eval(node.value))
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                self._usage.link(self._unit, self._modules.within[node])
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
                self._heap.add(self._modules.around[node], "", things)
                return NOTHING
        return self._compound(node)

    def _compound(self, node: ast.expr) -> Things:
        parts = evaluated_inside(node)
        if isinstance(node, COMPREHENSIONS):
            for loop in node.generators:
                self._assign(loop.target, self._items(loop.iter))
                for test in loop.ifs:
                    self._use("if", self._place(test))
                    self._eval(test)
            results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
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
        self._touch(things := self._eval(node))
        return things

    def _touch(self, things: Things, hook: str = "") -> None:
        """Notes that an operator or a library may call special methods, and surely the hook."""
        for cls in {each.of for each in things if each.sort is Sort.INSTANCE}:
            itself = frozenset({Thing(Sort.INSTANCE, cls)})
            methods = list(self._heap.methods(cls))
            for name, method in [each for each in methods if each[0] == hook] or methods:
                if name.startswith("__") and name.endswith("__") and name not in _CONSTRUCTORS:
                    self._enter(method, [itself], {}, is_sure=name == hook and itself <= things)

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
            self._heap.add(self._modules.around[target].owner(target.id), target.id, things)
        elif isinstance(target, ast.Attribute):
            self._heap.add(None, target.attr, things)
        elif isinstance(target, ast.Subscript):
            is_slice = isinstance(target.slice, ast.Slice)
            self._store(target.value, things if is_slice else packed(things))

    def _name(self, node: ast.Name, is_called: bool = False) -> Things:
        scope, place = self._modules.around[node].owner(node.id), self._place(node)
        things = self._read(scope, node.id, place)
        # At the top level, `max = max(items)` works.
        is_hidden = not is_called or any(each.is_a(*_CALLABLE) for each in things)
        if scope.parent or things & LIBRARY or (is_hidden and (things or node.id in scope.binders)):
            return things
        if things and not hasattr(builtins, node.id):
            return things
        self._use(node.id, place)
        for function in self._functions if node.id in _BY_TEXT else ():
            self._usage.link(self._unit, function, is_call=True, is_sure=False)
        return NOTHING if things else LIBRARY

    def _read(self, scope: Scope, name: str, place: Place, path: Sequence[Scope] = ()) -> Things:
        """Returns what a scope's name holds, and links to the code that made it."""
        if scope in path:  # Modules that import each other.
            return NOTHING
        things = self._heap.variable(scope, name)
        for binder in scope.binders.get(name, ()):
            if binder in self._modules.imports:
                things |= self._imported(binder, place, [*path, scope])
            elif not scope.parent and isinstance(binder, ast.Name):
                self._usage.link(self._unit, self._modules.statement_of[binder])
        if name not in scope.binders:
            things |= self._starred(scope, name, place, [*path, scope])
        for each in things:
            if each.is_a(Sort.FUNCTION, Sort.CLASS):
                self._usage.link(self._unit, each.of)
        return things

    def _imported(self, binder: ast.AST, place: Place, path: Sequence[Scope]) -> Things:
        taken = self._modules.imports[binder]
        module = taken.module if taken.alias or taken.member else taken.module.partition(".")[0]
        own = self._modules.path_of(module, self._modules.around[binder].file)
        if own is None:
            for name in filter(None, (*module.split("."), taken.member)):
                self._use(name, place)
            return LIBRARY
        if taken.member:
            return self._of_module(own, taken.member, place, path)
        return frozenset({Thing(Sort.MODULE, own)})

    def _of_module(self, module: str, name: str, place: Place, path: Sequence[Scope]) -> Things:
        scope = self._modules.by_file.get(self._modules.file_at(module) or "")
        things = self._read(scope, name, place, path) if scope else NOTHING
        if not things and self._modules.exists(inner := posixpath.join(module, name)):
            return frozenset({Thing(Sort.MODULE, inner)})
        return things

    def _starred(self, scope: Scope, name: str, place: Place, path: Sequence[Scope]) -> Things:
        """Returns what `import *` gives for a name."""
        modules = [self._modules.imports[each].module for each in scope.binders.get("*", ())]
        paths = {module: self._modules.path_of(module, scope.file) for module in modules}
        own = joined(self._of_module(e, name, place, path) for e in paths.values() if e is not None)
        libraries = [module for module, found in paths.items() if found is None]
        if own or not libraries or hasattr(builtins, name) or name.startswith("_"):
            return own
        self._use(name, place)
        for word in ".".join(libraries).split("."):
            self._use(word, place, is_sure=len(libraries) == 1)
        return LIBRARY

    def _attribute(self, node: ast.Attribute, holders: Things, is_called: bool = False) -> Things:
        name, place = node.attr, self._place(node)
        found = {each: self._member(each, name, place) for each in holders - NONE}
        own = {holder: things for holder, things in found.items() if things is not None}
        is_foreign = any(self._may_be_foreign(each) for each in found if each not in own)
        # Data has the built-in members. Any other name that the student defines is theirs.
        is_common = name in _BUILT_IN_MEMBERS or bool(holders & LIBRARY)
        is_open = is_foreign and is_common if own else not (is_foreign and is_common)
        guesses = self._methods[name] if is_open and not own else []
        for method in guesses:
            is_sure = len(guesses) == 1 and not is_common
            self._usage.link(self._unit, method, is_call=is_called, is_sure=is_sure)
        is_defined = bool(own or guesses or self._heap.cells[None, name])
        is_library = is_common and (is_called or bool(holders & LIBRARY))
        if (is_foreign or not found) and (is_library or (is_called and not is_defined)):
            self._use(name, place, is_sure=not (own or guesses))
        things = joined(self._bound(*pair, is_sure=not is_open) for pair in own.items())
        if is_foreign and (is_common or not is_defined):
            things |= LIBRARY if holders & LIBRARY else DATA
        return things if own or is_common else things | self._heap.cells[None, name]

    def _may_be_foreign(self, holder: Thing) -> bool:
        is_object = holder.is_a(Sort.INSTANCE, Sort.SUPER, Sort.CLASS)
        return holder.is_foreign or (is_object and self._heap.extends_library(holder.of))

    def _member(self, holder: Thing, name: str, place: Place) -> Things | None:
        """Returns a member that the student wrote, or None if the holder has no such."""
        if holder.is_a(Sort.MODULE):
            return self._of_module(holder.of, name, place, ())
        if not holder.is_a(Sort.INSTANCE, Sort.SUPER, Sort.CLASS):
            return None
        assigned = self._heap.cells[None, name]
        if definer := self._heap.definer(holder, name):
            is_method = isinstance(definer.binders[name][0], DEFINITIONS)
            return self._heap.variable(definer, name) | (NOTHING if is_method else assigned)
        return assigned or None

    def _bound(self, holder: Thing, members: Things, is_sure: bool) -> Things:
        """Returns members as the holder hands them out: methods with `self`, and properties."""
        found = set(members)
        for member in (each for each in members if each.is_a(Sort.FUNCTION)):
            function = member.of
            self._usage.link(self._unit, function, is_sure=is_sure)
            is_of_class = "classmethod" in _decorators(function)
            if not _has_self(function) or not (is_of_class or holder.sort is not Sort.CLASS):
                continue
            itself = frozenset({Thing(Sort.CLASS if is_of_class else Sort.INSTANCE, holder.of)})
            self._heap.bind(function, [itself], {})
            found.remove(member)
            if _decorators(function).isdisjoint(("property", "cached_property", "setter")):
                found.add(Thing(Sort.METHOD, function))
            elif "setter" not in _decorators(function):
                found |= self._enter(function, [], {}, is_sure=is_sure)
        return frozenset(found)

    def _call(self, node: ast.Call) -> Things:
        given = [self._eval(each) for each in node.args]
        named = {each.arg or "": self._eval(each.value) for each in node.keywords}
        if "" in named or any(isinstance(each, ast.Starred) for each in node.args):
            named[""] = unpacked(named.get("", NOTHING)) | joined(given)
        holders = NOTHING
        if isinstance(node.func, ast.Attribute):
            holders = self._eval(node.func.value)
            callees = self._attribute(node.func, holders, is_called=True)
        elif isinstance(node.func, ast.Name):
            callees = self._name(node.func, is_called=True)
            if node.func.id == "super" and (cls := _class_around(self._modules.around[node])):
                return frozenset({Thing(Sort.SUPER, cls)})
        else:
            callees = self._eval(node.func)
        is_foreign = any(each.is_foreign for each in callees)
        is_sure = not (is_foreign and holders)
        things = joined([self._invoke(each, given, named, is_sure) for each in callees])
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
            self._touch(arguments, hook=f"__{name}__")
            inputs = unpacked(arguments) | unpacked(holders)
            for each in arguments:  # As in `map(flatten, items)`.
                if each.is_a(Sort.FUNCTION, Sort.METHOD, Sort.CLASS):
                    arguments |= self._invoke(each, [], {"": inputs})
        if isinstance(callee, ast.Attribute) and name in _TAKING:
            return unpacked(holders) | joined(given[1:])
        if name in ("list", "tuple", "set", "sorted", "reversed", "deque") and not holders:
            return CONTAINER | packed(unpacked(joined(given[:1])))
        return passed_through(arguments | holders)

    def _invoke(
        self, callee: Thing, given: list[Things], named: dict[str, Things], is_sure: bool = True
    ) -> Things:
        if callee.is_a(Sort.FUNCTION, Sort.METHOD):
            given = [NOTHING] * (callee.sort is Sort.METHOD) + given
            return self._enter(callee.of, given, named, is_sure=is_sure)
        if callee.is_a(Sort.WRAPPED):
            return self._enter(callee.of, [], {"": joined((*given, *named.values()))}, is_sure)
        if callee.is_a(Sort.CLASS):
            return self._construct(callee.of, given, named)
        if callee.is_a(Sort.INSTANCE):
            methods = (m for name, m in self._heap.methods(callee.of) if name == "__call__")
            return joined([self._enter(m, [frozenset({callee}), *given], named) for m in methods])
        return NOTHING

    def _enter(
        self, function: Scope, given: list[Things], named: dict[str, Things], is_sure: bool = True
    ) -> Things:
        self._usage.link(self._unit, function, is_call=True, is_sure=is_sure)
        self._heap.bind(function, given, named)
        return self._heap.cells[function, ""]

    def _construct(self, cls: Scope, given: list[Things], named: dict[str, Things]) -> Things:
        itself = frozenset({made := Thing(Sort.INSTANCE, cls)})
        for name, method in self._heap.methods(cls):
            if name in _CONSTRUCTORS and self._heap.definer(made, name) is method.parent:
                self._enter(method, [itself, *given], named)
            elif self._heap.extends_library(cls):  # It may call any, as a thread calls `run`.
                self._usage.link(self._unit, method, is_sure=False)
        fields = (each for each in evaluated_inside(cls.node) if isinstance(each, ast.AnnAssign))
        for position, name in enumerate(last_name(each.target) for each in fields):
            self._heap.add(cls, name, joined([*given[position:][:1], named.get(name, NOTHING)]))
        return itself


def _decorators(function: Scope) -> set[str]:
    return set(map(last_name, getattr(function.node, "decorator_list", ())))


def _has_self(function: Scope) -> bool:
    is_method = bool(function.parent and function.parent.is_class)
    return is_method and "staticmethod" not in _decorators(function)


def _class_around(scope: Scope | None) -> Scope | None:
    while scope and not scope.is_class:
        scope = scope.parent
    return scope
