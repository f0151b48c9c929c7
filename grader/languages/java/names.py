"""Resolves Java's names: the variable, type and methods that each one means where it stands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from grader.languages.java.tree import (
    METHODS,
    TYPES,
    members,
    parameter_name,
    parameters_of,
    simple_name,
    supertypes,
)
from grader.languages.syntax import field, find, inside, text

if TYPE_CHECKING:
    from tree_sitter import Node

FIELDS = ("field_declaration", "constant_declaration")
FUNCTIONS = ("lambda_expression", "method_reference")
_LITERALS = {
    "string_literal": "String",
    "character_literal": "char",
    "decimal_floating_point_literal": "double",
    "true": "boolean",
    "false": "boolean",
}
_NUMBERS = ("int", "long", "double")
_DECLARING = ("local_variable_declaration", *FIELDS)
_NAMING = ("formal_parameter", "catch_formal_parameter", "resource", "enum_constant")
_HEADS = ("formal_parameters", "resource_specification", "switch_block_statement_group")
_GIVING_AN_ITEM = ("get", "getFirst", "getLast", "pop", "peek", "poll", "remove", "next")
_KEEPING_ITEMS = ("stream", "iterator", "values", "filter", "sorted", "subList", "skip", "limit")


class Type(NamedTuple):
    name: str
    dimensions: int = 0
    item: Type | None = None
    """Its last type argument, as `Node` in `List<Node>`."""


class Names:
    """Where a method returns None, the source alone does not tell."""

    def __init__(self, roots: Iterable[Node]) -> None:
        self.types: defaultdict[str, list[Node]] = defaultdict(list)
        self.methods: defaultdict[str, list[Node]] = defaultdict(list)
        self._known: dict[Node, Type | None] = {}
        for root in roots:
            for node in find(root, *TYPES, "method_declaration"):
                (self.types if node.type in TYPES else self.methods)[field(node, "name")] += [node]

    def own(self, type_: Type | None) -> list[Node]:
        """Returns the student's declarations of a type."""
        return self.types.get(type_.name, []) if type_ and not type_.dimensions else []

    def lineage(self, holder: Node) -> list[Node]:
        """Returns a type, and the student's types that it inherits from."""
        found = [holder]
        for each in found:
            bases = (base for name in bases_of(each) for base in self.types.get(name, ()))
            found += [base for base in bases if base not in found]
        return found

    def inherits(self, holder: Node, name: str) -> bool:
        return any(name in bases_of(each) for each in self.lineage(holder))

    def variable(self, name: Node) -> Node | None:
        """Returns the declaration of the variable or field that a name means."""
        inner = name
        while outer := inner.parent:
            if is_holder(outer) and (found := self.field_of(outer, text(name))):
                return found
            for declared, declaration in _locals(outer, inner):
                if declared == text(name):
                    return declaration
            inner = outer
        return None

    def field_of(self, holder: Node, name: str) -> Node | None:
        return next(filter(None, (_fields(e).get(name) for e in self.lineage(holder))), None)

    def declaration(self, node: Node) -> Node | None:
        """Returns the student's variable or field that an expression is, if it is one."""
        if node.type == "identifier":
            return self.variable(node)
        holders = self.own(self.receiver(node)) if node.type == "field_access" else []
        return next(filter(None, (self.field_of(e, field(node, "field")) for e in holders)), None)

    def receiver(self, node: Node) -> Type | None:
        return self.type_of(node.child_by_field_name("object"))

    def callees(self, call: Node) -> list[Node]:
        """Returns the student's methods that a call may mean, by the receiver's declared type."""
        name, arguments = field(call, "name"), inside(call, "arguments")
        holders = self.own(self.receiver(call))
        if not call.child_by_field_name("object") or field(call, "object") == "this":
            holders = list(holders_around(call))
        named = next(filter(None, (self.named(each, name) for each in holders)), [])
        return self.fitting(named, arguments)

    def named(self, holder: Node, name: str) -> list[Node]:
        """Returns a type's methods of one name, without those that it overrides."""
        found: dict[tuple[Type | None, ...], Node] = {}
        for each in self.lineage(holder):
            for method in self.methods.get(name, ()):
                if next(holders_around(method)) == each:
                    found.setdefault(self._signature(method), method)
        return list(found.values())

    def fitting(self, overloads: list[Node], arguments: list[Node]) -> list[Node]:
        """Returns the overloads that may take the arguments, or the one that takes just these."""
        possible = [each for each in overloads if takes(each, len(arguments))]
        if len(possible) < 2:
            return possible
        given = tuple(map(self.type_of, arguments))
        exact = [each for each in possible if _plain(self._signature(each)) == _plain(given)]
        likely = [e for e in possible if all(map(_may_fit, given, self._signature(e)))]
        return (exact if all(given) else []) or likely or possible

    def _signature(self, method: Node) -> tuple[Type | None, ...]:
        return tuple(map(self._declared_type, parameters_of(method)))

    def type_of(self, node: Node | None) -> Type | None:
        if node and node not in self._known:
            self._known[node] = None  # Ends `var x = x`.
            self._known[node] = self._type_of(node)
        return self._known[node] if node else None

    def _type_of(self, node: Node) -> Type | None:
        match node.type:
            case "identifier" | "field_access":
                return self._type_of_name(node)
            case "this":
                return Type(field(next(holders_around(node)), "name"))
            case "super":
                return Type(next(iter(bases_of(next(holders_around(node)))), "Object"))
            case "method_invocation":
                return self._result(node)
            case "object_creation_expression" | "cast_expression":
                return written(node.child_by_field_name("type"))
            case "type_identifier" | "scoped_type_identifier" | "generic_type" | "array_type":
                return written(node)
            case "array_access":
                return item_of(self.type_of(node.child_by_field_name("array")))
            case "parenthesized_expression":
                return self.type_of(inside(node)[0])
            case "decimal_integer_literal":
                return Type("long" if text(node)[-1] in "lL" else "int")
            case "binary_expression" if field(node, "operator") in "+-*/%":
                names = [(self.type_of(each) or Type("")).name for each in inside(node)]
                if set(names) <= set(_NUMBERS):
                    return Type(max(names, key=_NUMBERS.index))
                return Type("String") if "String" in names else None
        return Type(_LITERALS[node.type]) if node.type in _LITERALS else None

    def _type_of_name(self, node: Node) -> Type | None:
        if declaration := self.declaration(node):
            return self._declared_type(declaration)
        name = field(node, "field") or text(node)
        if node.type == "identifier" or name in self.types:
            return Type(name)
        if name in ("this", "length"):
            return self.receiver(node) if name == "this" else Type("int")
        return Type(name) if self.receiver(node) else None

    def _declared_type(self, declaration: Node) -> Type | None:
        if declaration.type == "enum_constant":
            return Type(field(next(holders_around(declaration)), "name"))
        if declaration.type == "lambda_expression":
            return self._type_of_lambda_parameter(declaration)
        holder = declaration.parent if declaration.type == "variable_declarator" else declaration
        assert holder
        stated = holder.child_by_field_name("type") or holder.child_by_field_name("right")
        type_ = written(stated or next((e for e in inside(holder) if e.type != "modifiers"), None))
        if type_ and type_.name == "var":
            value = self.type_of(declaration.child_by_field_name("value"))
            return item_of(value) if holder.type == "enhanced_for_statement" else value
        more = field(declaration, "dimensions").count("[") + (holder.type == "spread_parameter")
        return type_ and type_._replace(dimensions=type_.dimensions + more)

    def _type_of_lambda_parameter(self, function: Node) -> Type | None:
        call = function.parent and function.parent.parent
        is_single = field(function, "parameters").strip("() ").isidentifier()
        return item_of(self.receiver(call)) if call and is_single else None

    def _result(self, call: Node) -> Type | None:
        if callees := self.callees(call):
            type_ = written(callees[0].child_by_field_name("type"))
            return None if type_ and len(type_.name) == 1 and not self.own(type_) else type_
        name, receiver = field(call, "name"), self.receiver(call)
        for holder in self.own(receiver) or holders_around(call):
            if (component := self.field_of(holder, name)) and holder.type == "record_declaration":
                return self._declared_type(component)
        if receiver and receiver.item and name in _GIVING_AN_ITEM + _KEEPING_ITEMS:
            return receiver.item if name in _GIVING_AN_ITEM else Type("Stream", item=receiver.item)
        given = [receiver, *map(self.type_of, inside(call, "arguments"))]
        makes_any = any(each.type in FUNCTIONS for each in inside(call, "arguments"))
        is_plain = receiver and not (makes_any or any(map(self._mentions_own, given)))
        return Type("(library)") if is_plain else None

    def _mentions_own(self, type_: Type | None) -> bool:
        return bool(type_ and (type_.name in self.types or self._mentions_own(type_.item)))


def written(node: Node | None) -> Type | None:
    """Returns the type that a piece of source spells."""
    if node and node.type == "array_type":
        element = written(node.child_by_field_name("element"))
        return element and element._replace(dimensions=field(node, "dimensions").count("["))
    if node and node.type == "wildcard":
        return written(next(reversed(inside(node)), None))
    arguments = inside(inside(node)[-1]) if node and node.type == "generic_type" else []
    return node and Type(simple_name(node), item=written(arguments[-1]) if arguments else None)


def item_of(type_: Type | None) -> Type | None:
    if type_ and type_.dimensions:
        return type_._replace(dimensions=type_.dimensions - 1)
    return type_ and type_.item


def takes(method: Node, count: int) -> bool:
    parameters = parameters_of(method)
    is_open = bool(parameters) and parameters[-1].type == "spread_parameter"
    return count >= len(parameters) - 1 if is_open else count == len(parameters)


def is_holder(node: Node) -> bool:
    """Returns whether the node has members: a type, the body of a nameless class, or a file."""
    is_nameless = node.type == "class_body" and node.parent and node.parent.type not in TYPES
    return bool(is_nameless) or node.type in (*TYPES, "program")


def holders_around(node: Node) -> Iterator[Node]:
    outer = node.parent
    while outer:
        if is_holder(outer):
            yield outer
        outer = outer.parent


def bases_of(holder: Node) -> list[str]:
    if holder.type == "class_body" and (maker := holder.parent):
        named = simple_name(maker.child_by_field_name("type"))
        return [named or field(next(holders_around(holder)), "name")]
    return supertypes(holder)


def _plain(types: Iterable[Type | None]) -> list[object]:
    return [each and (each.name, each.dimensions) for each in types]


def _may_fit(given: Type | None, wanted: Type | None) -> bool:
    if not (given and wanted) or given.name == "(library)" or wanted.name == "Object":
        return True
    is_number = [each.name in _NUMBERS for each in (given, wanted)]
    is_text_for_number = any(is_number) and "String" in (given.name, wanted.name)
    return given.dimensions == wanted.dimensions and not is_text_for_number


def _declared(node: Node) -> Iterator[tuple[str, Node]]:
    """Yields the variables that a statement, member or parameter declares."""
    if node.type in _DECLARING:
        yield from ((field(e, "name"), e) for e in node.children_by_field_name("declarator"))
    elif node.type in _NAMING:
        yield field(node, "name"), node
    elif node.type == "spread_parameter":
        yield parameter_name(node), inside(node)[-1]
    elif node.type in _HEADS:
        yield from (pair for each in inside(node) for pair in _declared(each))


def _locals(outer: Node, inner: Node) -> Iterator[tuple[str, Node]]:
    """Yields the variables that a node declares for one of its children."""
    if is_holder(outer) or (outer.type.endswith("_body") and outer.type != "constructor_body"):
        return
    for earlier in (each for each in inside(outer) if each.start_byte <= inner.start_byte):
        yield from _declared(earlier)
    if inner != outer.child_by_field_name("body"):
        return
    if outer.type == "enhanced_for_statement":
        yield field(outer, "name"), outer
    elif outer.type == "lambda_expression" and (head := outer.child_by_field_name("parameters")):
        yield from ((text(each), outer) for each in inside(head) or [head])
    elif outer.type in METHODS:
        yield from _patterns(inner)


@lru_cache(maxsize=256)
def _patterns(body: Node) -> list[tuple[str, Node]]:
    """Returns the variables of patterns. They count for all of a body, which is close enough."""
    tests = [(field(node, "name"), node) for node in find(body, "instanceof_expression")]
    others = find(body, "type_pattern", "record_pattern_component")
    return tests + [(text(inside(node)[-1]), node) for node in others]


@lru_cache(maxsize=256)
def _fields(holder: Node) -> dict[str, Node]:
    listed = (*members(holder), *parameters_of(holder))
    return dict(pair for member in listed for pair in _declared(member))
