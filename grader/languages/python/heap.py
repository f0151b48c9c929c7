"""What may be in each variable and attribute of a Python program, and what its classes offer."""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from grader.languages.python.modules import Modules
from grader.languages.python.scopes import CALLABLES, Scope, parameters_of
from grader.languages.python.things import NOTHING, Sort, Thing, Things, joined, packed
from grader.languages.python.tree import DEFINITIONS

BASES = "__bases__"


class Heap:
    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        self.cells: defaultdict[Hashable, Things] = defaultdict(frozenset)
        """By scope and name. A function's result has no name, and an attribute no scope."""
        self.growth = 0

    def add(self, scope: Scope | None, name: str, things: Things) -> None:
        if not things <= self.cells[scope, name]:
            self.cells[scope, name] |= things
            self.growth += 1

    def variable(self, scope: Scope, name: str) -> Things:
        """Returns what a scope's own name may hold."""
        binders = scope.binders.get(name, ())
        return self.cells[scope, name] | joined(map(self._given_by, binders))

    def _given_by(self, binder: ast.AST) -> Things:
        if isinstance(binder, DEFINITIONS):
            sort = Sort.CLASS if isinstance(binder, ast.ClassDef) else Sort.FUNCTION
            return frozenset({Thing(sort, self.modules.within[binder])})
        return NOTHING

    def lineage(self, cls: Scope) -> list[Scope]:
        """Returns a class and the student's classes that it inherits from."""
        found = [cls]
        for each in found:
            bases = (base.of for base in self.cells[each, BASES] if base.is_a(Sort.CLASS))
            found += sorted({base for base in bases if base not in found}, key=_line)
        return found

    def extends_library(self, cls: Scope) -> bool:
        return any(b.is_foreign for each in self.lineage(cls) for b in self.cells[each, BASES])

    def definer(self, holder: Thing, name: str) -> Scope | None:
        classes = self.lineage(holder.of)[holder.sort is Sort.SUPER :]
        return next((each for each in classes if name in each.binders), None)

    def methods(self, cls: Scope) -> Iterator[tuple[str, Scope]]:
        for each in self.lineage(cls):
            for name in each.binders:
                functions = (e.of for e in self.variable(each, name) if e.is_a(Sort.FUNCTION))
                yield from ((name, function) for function in functions)

    def bind(self, function: Scope, given: Sequence[Things], named: dict[str, Things]) -> None:
        """Passes arguments. What is named "" may land in any parameter without a default."""
        assert isinstance(function.node, CALLABLES)
        args = function.node.args
        plain = [*args.posonlyargs, *args.args]
        by_position = dict(zip(plain, given, strict=False))
        required = plain[: len(plain) - len(args.defaults)]
        for each in parameters_of(args):
            unnamed = named.get("", NOTHING) if each in required else NOTHING
            things = by_position.get(each, named.get(each.arg, unnamed))
            if each in (args.vararg, args.kwarg):
                things = packed(joined((*given[len(plain) :], *named.values())))
            self.add(function, each.arg, things)


def _line(scope: Scope) -> int:
    return getattr(scope.node, "lineno", 0)
