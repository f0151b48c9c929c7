"""The scopes of a Python file, and which of them a name belongs to.

`symtable` knows the same, but cannot say which of its tables belongs to which node of the tree.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.languages.python.tree import DEFINITIONS, FUNCTIONS

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CALLABLES = (*FUNCTIONS, ast.Lambda)


@dataclass(eq=False)
class Scope:
    file: str
    node: ast.AST
    parent: Scope | None
    binders: dict[str, list[ast.AST]] = field(default_factory=dict)
    """The nodes that give each of its names a value."""
    declared: dict[str, type] = field(default_factory=dict)
    """Whether a name is `global` or `nonlocal`."""

    @property
    def module(self) -> Scope:
        return self.parent.module if self.parent else self

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    def owner(self, name: str) -> Scope:
        """Returns the scope whose variable the name means here. The module has all unknown ones."""
        scope = self
        while scope.parent and scope.declared.get(name) is not ast.Global:
            if name in scope.binders:
                return scope
            scope = scope.parent
            while scope.parent and scope.is_class:
                scope = scope.parent
        return self.module


class Scopes:
    """All scopes of the files that were added."""

    def __init__(self) -> None:
        self.around: dict[ast.AST, Scope] = {}
        """The scope in which each node is evaluated."""
        self.within: dict[ast.AST, Scope] = {}
        """The scope that a module, function, class or comprehension opens."""

    def add(self, file: str, tree: ast.Module) -> None:
        waiting: list[tuple[ast.AST, Scope]] = [(tree, Scope(file, tree, None))]
        self.within[tree] = waiting[0][1]
        for node, scope in waiting:
            self.around.setdefault(node, scope)
            if isinstance(node, ast.Global | ast.Nonlocal):
                scope.declared |= dict.fromkeys(node.names, type(node))
            waiting += self._children(node, scope)
        for node, scope in waiting:
            if name := bound_name(node):
                home = scope.module if scope.declared.get(name) is ast.Global else scope
                if name not in home.declared or not home.parent:
                    home.binders.setdefault(name, []).append(node)

    def _children(self, node: ast.AST, scope: Scope) -> Iterator[tuple[ast.AST, Scope]]:
        inner = scope
        if isinstance(node, (*CALLABLES, ast.ClassDef, *COMPREHENSIONS)):
            inner = self.within[node] = Scope(scope.file, node, scope)
        outside = evaluated_outside(node)
        if isinstance(node, ast.NamedExpr):
            outside = [node.target]
            while scope.parent and isinstance(scope.node, COMPREHENSIONS):
                scope = scope.parent
        yield from ((each, scope) for each in outside)
        yield from ((each, inner) for each in evaluated_inside(node) if each not in outside)


def evaluated_outside(node: ast.AST) -> list[ast.AST]:
    """Returns the parts of a definition or comprehension that belong to the scope around it."""
    if isinstance(node, COMPREHENSIONS):
        return [node.generators[0].iter]
    parts: list[ast.AST] = [*node.decorator_list] if isinstance(node, DEFINITIONS) else []
    if isinstance(node, CALLABLES):
        parts += [*node.args.defaults, *filter(None, node.args.kw_defaults)]
    return parts + ([*node.bases, *node.keywords] if isinstance(node, ast.ClassDef) else [])


def evaluated_inside(node: ast.AST) -> list[ast.AST]:
    """Returns a node's other children, without type hints."""
    if isinstance(node, CALLABLES):
        body = node.body if isinstance(node.body, list) else [node.body]
        return [*parameters_of(node.args), *body]
    if isinstance(node, ast.ClassDef):
        return [*node.body]
    if isinstance(node, COMPREHENSIONS):
        loops = [part for loop in node.generators for part in ast.iter_child_nodes(loop)]
        results = [each for each in ast.iter_child_nodes(node) if each not in node.generators]
        return [each for each in (*loops, *results) if each is not node.generators[0].iter]
    hint = getattr(node, "annotation", None)
    return [each for each in ast.iter_child_nodes(node) if each is not hint]


def parameters_of(args: ast.arguments) -> list[ast.arg]:
    starred = filter(None, (args.vararg, args.kwarg))
    return [*args.posonlyargs, *args.args, *args.kwonlyargs, *starred]


def bound_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, ast.arg):
        return node.arg
    if isinstance(node, (*DEFINITIONS, ast.ExceptHandler, ast.MatchAs, ast.MatchStar)):
        return node.name
    return node.rest if isinstance(node, ast.MatchMapping) else None
