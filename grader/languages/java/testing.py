"""Recognises a file of tests for JUnit or TestNG."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.languages.java.outline import methods
from grader.languages.java.tree import identifiers, modifiers
from grader.languages.protocol import Routine
from grader.languages.syntax import field, find, inside, text
from grader.languages.testing import Member, has_no_work

if TYPE_CHECKING:
    from tree_sitter import Node

_TESTS = {"@Test", "@ParameterizedTest", "@RepeatedTest", "@TestFactory"}
_FIXTURES = ("@Before", "@After", "@Parameters", "@DataProvider")
_SUPPLIERS = ("Stream<Arguments>", "List<Arguments>")


def only_tests(source: str) -> bool:
    """Returns whether the file is written for a test framework, and does no work itself."""
    names, found = identifiers(source), methods(source)
    if names.isdisjoint({"junit", "testng"}) and not any(modifiers(n) & _TESTS for _, n in found):
        return False
    return has_no_work([_member(*each, by_name="TestCase" in names) for each in found])


def _member(routine: Routine, node: Node, by_name: bool) -> Member:
    is_marked = any(word in _TESTS or word.startswith(_FIXTURES) for word in modifiers(node))
    is_named = by_name and routine.name.startswith(("test", "setUp", "tearDown", "suite"))
    is_tool = field(node, "type") in _SUPPLIERS or not routine.calls.isdisjoint({"setOut", "setIn"})
    is_for_tests = is_marked or is_named or is_tool or routine.name == routine.owner
    return Member(routine.name, is_for_tests, routine.calls, _checked(node))


def _checked(method: Node) -> frozenset[str]:
    variables = find(method, "variable_declarator")
    held = {field(each, "name"): each.child_by_field_name("value") for each in variables}
    calls = (e for e in find(method, "method_invocation") if field(e, "name").startswith("assert"))
    values = (held.get(text(each)) or each for call in calls for each in inside(call, "arguments"))
    # `new Pebbles().solve()` is another class's, whatever this one calls its methods.
    own = (
        e for e in values if e.type == "method_invocation" and field(e, "object") in ("", "this")
    )
    return frozenset(field(each, "name") for each in own)
