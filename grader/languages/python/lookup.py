"""Looks up Python's names and members, and notes what each look-up uses and calls."""

import ast
import builtins
import posixpath
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence

from grader.languages.python.heap import Heap
from grader.languages.python.modules import Modules
from grader.languages.python.scopes import (
    CALLABLES,
    Scope,
    evaluated_inside,
)
from grader.languages.python.things import (
    DATA,
    LIBRARY,
    NONE,
    NOTHING,
    Sort,
    Thing,
    Things,
    joined,
)
from grader.languages.python.tree import DEFINITIONS, last_name
from grader.languages.usage import START, Usage, Use
from grader.results.model import Place

_BUILT_IN_MEMBERS = {
    name for each in (str, list, dict, set, int, float, deque) for name in dir(each)
}
_BY_TEXT = ("getattr", "globals", "eval", "exec")
_CONSTRUCTORS = ("__new__", "__init__", "__post_init__")
_CALLABLE = (Sort.FUNCTION, Sort.METHOD, Sort.WRAPPED, Sort.CLASS, Sort.LIBRARY)


class Lookup:
    def __init__(self, modules: Modules) -> None:
        self._modules, self.heap = modules, Heap(modules)
        self.usage = Usage()
        self.unit: Hashable = START
        """The function, class or top-level statement that is being read."""
        self._functions = [e for e in modules.within.values() if isinstance(e.node, CALLABLES)]
        self._methods: defaultdict[str, list[Scope]] = defaultdict(list)
        for each in self._functions:
            if each.parent and each.parent.is_class:
                self._methods[getattr(each.node, "name", "")].append(each)

    def place(self, node: ast.AST) -> Place:
        line = node.end_lineno if isinstance(node, ast.Attribute) else getattr(node, "lineno", 1)
        return Place(self._modules.around[node].file, line or 1)

    def use(self, name: str, place: Place, is_sure: bool = True) -> None:
        self.usage.uses[self.unit].append(Use(name, place, is_sure))

    def name(self, node: ast.Name, is_called: bool = False) -> Things:
        scope, place = self._modules.around[node].owner(node.id), self.place(node)
        things = self.read(scope, node.id, place)
        # At the top level, `max = max(items)` works.
        is_hidden = not is_called or any(each.is_a(*_CALLABLE) for each in things)
        if scope.parent or things & LIBRARY or (is_hidden and (things or node.id in scope.binders)):
            return things
        if things and not hasattr(builtins, node.id):
            return things
        self.use(node.id, place)
        for function in self._functions if node.id in _BY_TEXT else ():
            self.usage.link(self.unit, function, is_call=True, is_sure=False)
        return NOTHING if things else LIBRARY

    def read(self, scope: Scope, name: str, place: Place, path: Sequence[Scope] = ()) -> Things:
        """Returns what a scope's name holds, and links to the code that made it."""
        if scope in path:  # Modules that import each other.
            return NOTHING
        things = self.heap.variable(scope, name)
        for binder in scope.binders.get(name, ()):
            if binder in self._modules.imports:
                things |= self._imported(binder, place, [*path, scope])
            elif not scope.parent and isinstance(binder, ast.Name):
                self.usage.link(self.unit, self._modules.statement_of[binder])
        if name not in scope.binders:
            things |= self._starred(scope, name, place, [*path, scope])
        for each in things:
            if each.is_a(Sort.FUNCTION, Sort.CLASS):
                self.usage.link(self.unit, each.of)
        return things

    def _imported(self, binder: ast.AST, place: Place, path: Sequence[Scope]) -> Things:
        taken = self._modules.imports[binder]
        module = taken.module if taken.alias or taken.member else taken.module.partition(".")[0]
        own = self._modules.path_of(module, self._modules.around[binder].file)
        if own is None:
            for name in filter(None, (*module.split("."), taken.member)):
                self.use(name, place)
            return LIBRARY
        if taken.member:
            return self._of_module(own, taken.member, place, path)
        return frozenset({Thing(Sort.MODULE, own)})

    def _of_module(self, module: str, name: str, place: Place, path: Sequence[Scope]) -> Things:
        scope = self._modules.by_file.get(self._modules.file_at(module) or "")
        things = self.read(scope, name, place, path) if scope else NOTHING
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
        self.use(name, place)
        for word in ".".join(libraries).split("."):
            self.use(word, place, is_sure=len(libraries) == 1)
        return LIBRARY

    def attribute(self, node: ast.Attribute, holders: Things, is_called: bool = False) -> Things:
        name, place = node.attr, self.place(node)
        found = {each: self._member(each, name, place) for each in holders - NONE}
        own = {holder: things for holder, things in found.items() if things is not None}
        is_foreign = any(self._may_be_foreign(each) for each in found if each not in own)
        # Data has the built-in members. Any other name that the student defines is theirs.
        is_common = name in _BUILT_IN_MEMBERS or bool(holders & LIBRARY)
        is_open = is_foreign and is_common if own else not (is_foreign and is_common)
        guesses = self._methods[name] if is_open and not own else []
        for method in guesses:
            is_sure = len(guesses) == 1 and not is_common
            self.usage.link(self.unit, method, is_call=is_called, is_sure=is_sure)
        is_defined = bool(own or guesses or self.heap.cells[None, name])
        is_library = is_common and (is_called or bool(holders & LIBRARY))
        if (is_foreign or not found) and (is_library or (is_called and not is_defined)):
            self.use(name, place, is_sure=not (own or guesses))
        things = joined(self._bound(*pair, is_sure=not is_open) for pair in own.items())
        if is_foreign and (is_common or not is_defined):
            things |= LIBRARY if holders & LIBRARY else DATA
        return things if own or is_common else things | self.heap.cells[None, name]

    def _may_be_foreign(self, holder: Thing) -> bool:
        is_object = holder.is_a(Sort.INSTANCE, Sort.SUPER, Sort.CLASS)
        return holder.is_foreign or (is_object and self.heap.extends_library(holder.of))

    def _member(self, holder: Thing, name: str, place: Place) -> Things | None:
        """Returns a member that the student wrote, or None if the holder has no such."""
        if holder.is_a(Sort.MODULE):
            return self._of_module(holder.of, name, place, ())
        if not holder.is_a(Sort.INSTANCE, Sort.SUPER, Sort.CLASS):
            return None
        assigned = self.heap.cells[None, name]
        if definer := self.heap.definer(holder, name):
            is_method = isinstance(definer.binders[name][0], DEFINITIONS)
            return self.heap.variable(definer, name) | (NOTHING if is_method else assigned)
        return assigned or None

    def _bound(self, holder: Thing, members: Things, is_sure: bool) -> Things:
        """Returns members as the holder hands them out: methods with `self`, and properties."""
        found = set(members)
        for member in (each for each in members if each.is_a(Sort.FUNCTION)):
            function = member.of
            self.usage.link(self.unit, function, is_sure=is_sure)
            is_of_class = "classmethod" in _decorators(function)
            if not has_self(function) or not (is_of_class or holder.sort is not Sort.CLASS):
                continue
            itself = frozenset({Thing(Sort.CLASS if is_of_class else Sort.INSTANCE, holder.of)})
            self.heap.bind(function, [itself], {})
            found.remove(member)
            if _decorators(function).isdisjoint(("property", "cached_property", "setter")):
                found.add(Thing(Sort.METHOD, function))
            elif "setter" not in _decorators(function):
                found |= self.enter(function, [], {}, is_sure=is_sure)
        return frozenset(found)

    def touch(self, things: Things, hook: str = "") -> None:
        """Notes that an operator or a library may call special methods, and surely the hook."""
        for cls in {each.of for each in things if each.sort is Sort.INSTANCE}:
            itself = frozenset({Thing(Sort.INSTANCE, cls)})
            methods = list(self.heap.methods(cls))
            for name, method in [each for each in methods if each[0] == hook] or methods:
                if name.startswith("__") and name.endswith("__") and name not in _CONSTRUCTORS:
                    self.enter(method, [itself], {}, is_sure=name == hook and itself <= things)

    def invoke(
        self, callee: Thing, given: list[Things], named: dict[str, Things], is_sure: bool = True
    ) -> Things:
        if callee.is_a(Sort.FUNCTION, Sort.METHOD):
            given = [NOTHING] * (callee.sort is Sort.METHOD) + given
            return self.enter(callee.of, given, named, is_sure=is_sure)
        if callee.is_a(Sort.WRAPPED):
            return self.enter(callee.of, [], {"": joined((*given, *named.values()))}, is_sure)
        if callee.is_a(Sort.CLASS):
            return self._construct(callee.of, given, named)
        if callee.is_a(Sort.INSTANCE):
            methods = (m for name, m in self.heap.methods(callee.of) if name == "__call__")
            return joined([self.enter(m, [frozenset({callee}), *given], named) for m in methods])
        return NOTHING

    def enter(
        self, function: Scope, given: list[Things], named: dict[str, Things], is_sure: bool = True
    ) -> Things:
        self.usage.link(self.unit, function, is_call=True, is_sure=is_sure)
        self.heap.bind(function, given, named)
        return self.heap.cells[function, ""]

    def _construct(self, cls: Scope, given: list[Things], named: dict[str, Things]) -> Things:
        itself = frozenset({made := Thing(Sort.INSTANCE, cls)})
        for name, method in self.heap.methods(cls):
            if name in _CONSTRUCTORS and self.heap.definer(made, name) is method.parent:
                self.enter(method, [itself, *given], named)
            elif self.heap.extends_library(cls):  # It may call any, as a thread calls `run`.
                self.usage.link(self.unit, method, is_sure=False)
        fields = (each for each in evaluated_inside(cls.node) if isinstance(each, ast.AnnAssign))
        for position, name in enumerate(last_name(each.target) for each in fields):
            self.heap.add(cls, name, joined([*given[position:][:1], named.get(name, NOTHING)]))
        return itself


def _decorators(function: Scope) -> set[str]:
    return set(map(last_name, getattr(function.node, "decorator_list", ())))


def has_self(function: Scope) -> bool:
    is_method = bool(function.parent and function.parent.is_class)
    return is_method and "staticmethod" not in _decorators(function)
