"""Finds what each method of a Java program calls, and what it uses of the library."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, cast

from grader.languages.java.names import (
    FIELDS,
    FUNCTIONS,
    Names,
    Type,
    holders_around,
    takes,
    written,
)
from grader.languages.java.tree import METHODS, TYPES, imported_by, members, modifiers
from grader.languages.syntax import field, first_line, inside, text, walk
from grader.languages.usage import START, Usage, Use
from grader.results.model import Place

if TYPE_CHECKING:
    from tree_sitter import Node

_KEYWORDS = {
    "for_statement": ("for",),
    "enhanced_for_statement": ("for",),
    "while_statement": ("while",),
    "do_statement": ("while", "do"),
    "if_statement": ("if",),
    "ternary_expression": ("if",),
    "switch_expression": ("switch", "match"),
    "lambda_expression": ("lambda",),
    "try_statement": ("try",),
    "try_with_resources_statement": ("try",),
    "break_statement": ("break",),
    "continue_statement": ("continue",),
}
_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_CALLED_BY_THE_LIBRARY = ("toString", "equals", "hashCode", "compareTo", "compare", "iterator")
_OWN_UNITS = (*TYPES, *METHODS, "annotation", "marker_annotation")


class Calls:
    """The units are methods, constructors, fields and initialising blocks."""

    def __init__(self, roots: Mapping[Node, str]) -> None:
        self._files, self.names, self._usage = roots, Names(roots), Usage()

    def place(self, node: Node) -> Place:
        *_, root = node, *holders_around(node)
        return Place(self._files[root], first_line(node))

    def usage(self, starts: Sequence[Node]) -> Usage:
        for start in starts:
            self._usage.link(START, start)
            if "static" not in modifiers(start):
                for each in constructors(next(holders_around(start))):
                    self._usage.link(START, each, is_sure=False)
        done: set[object] = {START}
        while fresh := [e for e in self._usage.reached(surely=False) if e not in done]:
            done.update(fresh)
            for unit in fresh:
                self._read(cast("Node", unit))
        return self._usage

    def _read(self, unit: Node) -> None:
        self._unit = unit
        for each in members(next(holders_around(unit))):
            if each.type in ("static_initializer", "block"):
                self._usage.link(unit, each, is_sure=False)
        for node in walk(unit, closed=_OWN_UNITS):
            for word in _KEYWORDS.get(node.type, ()):
                self._use(word, node, is_sure=word != "break" or _ends_a_loop(node))
            match node.type:
                case "method_invocation":
                    self._invocation(node)
                case "method_reference":
                    self._reference(node)
                case "object_creation_expression":
                    self._creation(written(node.child_by_field_name("type")), node)
                case "explicit_constructor_invocation":
                    self._chained(node)
                case "identifier" | "field_access" if _is_read(node):
                    self._name(node)
                case "method_declaration" if node != unit:  # Of a nameless class.
                    self._usage.link(unit, node, is_call=True)

    def _use(self, name: str, node: Node, is_sure: bool = True) -> None:
        self._usage.uses[self._unit].append(Use(name, self.place(node), is_sure))

    def _call(self, targets: Sequence[Node], is_sure: bool = True) -> None:
        for each in targets:
            self._usage.link(self._unit, each, is_call=True, is_sure=is_sure)

    def _name(self, node: Node) -> None:
        if declaration := self.names.declaration(node):
            if declaration.parent and declaration.parent.type in FIELDS:
                value = declaration.child_by_field_name("value")
                is_function = bool(value and value.type in FUNCTIONS)
                self._usage.link(self._unit, declaration, is_call=is_function)
            return
        name = node.child_by_field_name("field") or node
        holders = (each for found in self.names.types.values() for each in found)
        if text(name) in self.names.types or any(
            self.names.field_of(e, text(name)) for e in holders
        ):
            return
        if name != node or text(name)[:1].isupper() or self._static_imports(name):
            self._use(text(name), name)
        if name == node and (text(name).isupper() or text(name)[:1].islower()):
            self._use_static_import(name)

    def _invocation(self, call: Node) -> None:
        name, count = call.child_by_field_name("name"), len(inside(call, "arguments"))
        assert name
        receiver, is_bare = self.names.receiver(call), not call.child_by_field_name("object")
        namesakes = [e for e in self.names.methods.get(text(name), ()) if takes(e, count)]
        if callees := self.names.callees(call):
            self._call(callees, is_sure=len(callees) == 1)
            for callee in callees if field(call, "object") != "super" else ():
                self._call(self._overriding(callee, receiver, namesakes), len(callees) == 1)
        elif is_bare and (statics := self._statically_imported(name, namesakes)):
            self._call(statics, is_sure=len(statics) == 1)
        elif is_bare and not self._is_component(list(holders_around(call)), name):
            self._use(text(name), name)
            self._use_static_import(name)
        elif not is_bare and not self._is_component(self.names.own(receiver), name):
            self._foreign(name, receiver, namesakes)

    def _foreign(self, name: Node, receiver: Type | None, namesakes: Sequence[Node]) -> None:
        """Notes a call on something that is not declared as one of the student's types."""
        possible = [
            each
            for each in namesakes
            if "static" not in modifiers(each)
            and (not receiver or self.names.inherits(next(holders_around(each)), receiver.name))
        ]
        self._call(possible, is_sure=False)
        holders = [each for found in self.names.types.values() for each in found]
        is_own = possible or (not receiver and self._is_component(holders, name))
        self._use(text(name), name, is_sure=not is_own)

    def _is_component(self, holders: Sequence[Node], name: Node) -> bool:
        records = (each for each in holders if each.type == "record_declaration")
        return any(self.names.field_of(each, text(name)) for each in records)

    def _overriding(
        self, method: Node, type_: Type | None, namesakes: Sequence[Node]
    ) -> list[Node]:
        if not modifiers(method).isdisjoint({"static", "private"}):
            return []
        base = type_.name if type_ else field(next(holders_around(method)), "name")
        return [each for each in namesakes if self.names.inherits(next(holders_around(each)), base)]

    def _static_imports(self, name: Node) -> list[str]:
        """Returns the types from which a bare name may have been imported."""
        *_, root = holders_around(name)
        paths = [path.split(".") for e, path in imported_by(root) if e.children[1].type == "static"]
        exact = [path[-2] for path in paths if path[1:] and path[-1] == text(name)]
        return exact or [path[-2] for path in paths if path[-1] == "*"]

    def _statically_imported(self, name: Node, namesakes: Sequence[Node]) -> list[Node]:
        owners = self._static_imports(name)
        return [e for e in namesakes if field(next(holders_around(e)), "name") in owners]

    def _use_static_import(self, name: Node) -> None:
        owners = [each for each in self._static_imports(name) if each not in self.names.types]
        for owner in owners:
            self._use(owner, name, is_sure=len(owners) == 1)

    def _reference(self, node: Node) -> None:
        receiver, name = self.names.type_of(inside(node)[0]), node.children[-1]
        if name.type == "new":
            self._creation(receiver, node)
            return
        namesakes = self.names.methods.get(text(name), [])
        methods = [
            m for each in self.names.own(receiver) for m in self.names.named(each, text(name))
        ]
        for method in methods:
            self._call([method, *self._overriding(method, receiver, namesakes)], len(methods) == 1)
        if not (methods or self._is_component(self.names.own(receiver), name)):
            self._foreign(name, receiver, namesakes)

    def _creation(self, type_: Type | None, node: Node) -> None:
        if type_ and type_.name not in self.names.types:
            self._use(type_.name, node)
        for holder in self.names.own(type_):
            self._construct(holder, node)
            inherited = (member for each in self.names.lineage(holder) for member in members(each))
            for member in inherited:
                if (
                    "@Override" in modifiers(member)
                    or field(member, "name") in _CALLED_BY_THE_LIBRARY
                ):
                    self._usage.link(self._unit, member, is_sure=False)

    def _chained(self, call: Node) -> None:
        for holder in self.names.own(self.names.type_of(call.child_by_field_name("constructor"))):
            self._construct(holder, call)

    def _construct(self, holder: Node, call: Node) -> None:
        found = list(constructors(holder))
        if call.child_by_field_name("arguments") and holder.type != "record_declaration":
            found = self.names.fitting(found, inside(call, "arguments"))
        self._call(found, is_sure=len(found) == 1)


def constructors(holder: Node) -> Iterator[Node]:
    return (each for each in members(holder) if each.type in METHODS[1:])


def _is_read(node: Node) -> bool:
    """Returns whether a name stands for a value or type, and does not declare or select one."""
    outer = node.parent
    if not outer or node.type == "field_access":
        return True
    if outer.type == "method_reference":
        return node == outer.children[0]
    labels = ("labeled_statement", "break_statement", "continue_statement", "switch_label")
    if outer.type in (*labels, "inferred_parameters") or "pattern" in outer.type:
        return False
    return node not in map(outer.child_by_field_name, ("name", "field", "parameters"))


def _ends_a_loop(statement: Node) -> bool:
    """Returns whether a `break` is more than the end of a `case`."""
    outer = statement.parent
    while outer and outer.type not in (*_LOOPS, "switch_block"):
        outer = outer.parent
    return bool(inside(statement)) or not outer or outer.type in _LOOPS
