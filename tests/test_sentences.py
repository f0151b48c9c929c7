"""Every sentence that can reach the terminal is in the catalogues, and keeps both languages."""

import ast
import pickle
import re
import tomllib
from collections import Counter
from functools import cache
from string import Formatter

import pytest
from markupsafe import Markup
from support import ROOT

from grader.wording import LANGS, Translated, catalogue, joined, numeral

PACKAGE = ROOT / "grader"
IN_A_CHILD = re.compile(r"^values/|^course/sample/|/inside/|/bridge/")
"""This code cannot load the catalogue."""
SINKS = {
    *("GraderError", "Problem", "Advice", "Fault", "Absent", "Unreadable", "Inconsistent"),
    *("ValueError", "say", "warn", "progress", "info"),
}
"""What is given to these is shown. A ValueError is, if pydantic or a reader catches it."""
WORDING = {"told", "message", "words", "because", "_words"}
WORD_AND_SPACE = re.compile(r"[A-Za-z]{2}[.,:;]? | [A-Za-z]{2}")


@cache
def modules():
    files = {file.relative_to(PACKAGE).as_posix(): file for file in sorted(PACKAGE.rglob("*.py"))}
    return {path: ast.parse(file.read_text("utf-8")) for path, file in files.items()}


def called(call):
    """The names that a call may go to, as in `(Problem if sure else Advice)(...)`."""
    targets = [call.func.body, call.func.orelse] if type(call.func) is ast.IfExp else [call.func]
    return {getattr(each, "id", None) or getattr(each, "attr", "") for each in targets}


def is_prose(text):
    return bool(WORD_AND_SPACE.search(re.sub(r"`[^`]*`|\w+\.yaml", "_", text)))


class Flow:
    """Follows what a module gives to a sink back to its literals: through names and functions."""

    def __init__(self, tree):
        self.scope, self.values = {}, {}
        self._index(tree, tree)
        self.tree, self.calls = tree, [n for n in self.scope if isinstance(n, ast.Call)]
        self.functions = [n for n in self.scope if isinstance(n, ast.FunctionDef)]

    def _index(self, node, scope):
        self.scope[node] = scope
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr):
            for target in getattr(node, "targets", None) or [node.target]:
                self.values.setdefault((scope, getattr(target, "id", "")), []).append(node.value)
        elif isinstance(node, ast.Return | ast.Yield):
            self.values.setdefault((scope, "return"), []).append(node.value)
        for child in ast.iter_child_nodes(node):
            self._index(child, node if isinstance(node, ast.FunctionDef) else scope)

    def offences(self):
        waiting, seen = [a for c in self.calls if called(c) & SINKS for a in arguments(c)], set()
        while waiting:
            if (node := waiting.pop()) is None or node in seen:
                continue
            seen.add(node)
            if is_prose(literal(node)):
                yield node.lineno, "a literal sentence"
            if any(map(self._is_told, flattened(node))):
                yield node.lineno, "drops the German"
            waiting += self._sources(node)

    def _is_told(self, node):
        named = self._assigned(node) if isinstance(node, ast.Name) else []
        return any(isinstance(n, ast.Call) and "told" in called(n) for n in (node, *named))

    def _assigned(self, name):
        scopes = (self.scope[name], self.tree)
        return next(filter(None, (self.values.get((each, name.id)) for each in scopes)), [])

    def _sources(self, node):
        if isinstance(node, ast.Name):
            return [*self._assigned(node), *self._passed(self.scope[node], node.id)]
        if isinstance(node, ast.JoinedStr):
            return flattened(node)
        if isinstance(node, ast.IfExp):
            return [node.body, node.orelse]
        if isinstance(node, ast.Dict):
            is_bilingual = {getattr(key, "value", None) for key in node.keys} >= set(LANGS)
            return [] if is_bilingual else node.values
        if isinstance(node, ast.Call):
            own = (each for each in self.functions if each.name in called(node))
            returned = [value for each in own for value in self.values.get((each, "return"), [])]
            owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
            is_passed_on = called(node) & {*WORDING, "str", "join", "joined", "shorten", "get"}
            return [*returned, *([*owner, *arguments(node)] if is_passed_on else [])]
        if isinstance(node, ast.Attribute | ast.Compare | ast.comprehension):
            return []
        return list(ast.iter_child_nodes(node))

    def _passed(self, function, name):
        """What the module's calls of a function pass for one of its parameters."""
        if function is self.tree:
            return []
        names = [each.arg for each in function.args.args if each.arg not in ("self", "cls")]
        found = []
        for call in (each for each in self.calls if function.name in called(each)):
            given = dict(zip(names, call.args, strict=False))
            found.append((given | {each.arg: each.value for each in call.keywords}).get(name))
        return found


def arguments(call):
    return [*call.args, *(each.value for each in call.keywords)]


def literal(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(literal(part) or "_" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def flattened(node):
    """What an f-string or `str` makes plain text of."""
    if isinstance(node, ast.JoinedStr):
        return [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
    return node.args if isinstance(node, ast.Call) and called(node) == {"str"} else []


def test_no_sentence_goes_to_the_terminal_in_one_language():
    found = {
        f"{path}:{line}: {offence}"
        for path, tree in modules().items()
        if not IN_A_CHILD.search(path)
        for line, offence in Flow(tree).offences()
    }
    assert not found, "\n".join(sorted(found))


@pytest.mark.parametrize(
    "code",
    [
        "raise GraderError('It is gone.')",
        "say(f'warning: {problem}')",
        "warn(told('a') + ' or not')",
        "say(told('a', cause='too large'))",
        "def f():\n cause = told('a')\n cause += '; try again'\n return Fault(cause)",
        "def report(line, cause): Problem(FILE, line, cause)\nreport(1, 'is repeated')",
        "def why(): return f'{x} is missing'\nraise Fault(why())",
        "CAUSES = {1: 'must be text'}\nraise ValueError(CAUSES.get(x))",
        "(Problem if sure else Advice)(file, 1, 'has no hint')",
        "def f():\n cause = told('a')\n warn(f'{file}: {cause}')",
        "say(str(told('a')))",
    ],
)
def test_a_planted_sentence_is_caught(code):
    assert list(Flow(ast.parse(code)).offences())


def test_each_told_sentence_exists_and_gets_its_gaps_filled():
    calls = [
        (path, node)
        for path, tree in modules().items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and called(node) & {"told", "log_step"}
        if isinstance(node.args[0], ast.Constant) and all(each.arg for each in node.keywords)
    ]
    assert calls
    for path, call in calls:
        gaps = {gap for _, gap, _, _ in Formatter().parse(catalogue("en")[call.args[0].value])}
        assert gaps - {None} <= {each.arg for each in call.keywords}, f"{path}:{call.lineno}"


@pytest.mark.parametrize("lang", LANGS)
def test_no_two_topics_have_the_same_key(lang):
    topics = (PACKAGE / "wording" / lang).glob("*.toml")
    keys = Counter(key for file in topics for key in tomllib.loads(file.read_text("utf-8")))
    assert [key for key, count in keys.items() if count > 1] == []


def test_putting_texts_together_keeps_their_languages():
    one, or_ = Translated({"en": "one", "de": "eins"}), Translated({"en": " or ", "de": " oder "})
    text = pickle.loads(pickle.dumps("(" + joined(or_, [one, numeral("1,000.5")]) + ")"))
    assert (text, text.texts["de"]) == ("(one or 1,000.5)", "(eins oder 1.000,5)")
    assert Translated({"en": "<"}) + Markup("<b>") == Markup("&lt;<b>")
