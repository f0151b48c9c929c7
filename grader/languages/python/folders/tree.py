"""A teacher's folder of Python files: which are tests, and which file an import means."""

import ast
import posixpath
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from grader.languages.python.encoding import as_declared
from grader.languages.python.tree import FUNCTIONS, exact_tree, last_name
from grader.languages.suites import Files
from grader.text import decode, stem_of, words_in

_LOADERS = ("import_module", "importorskip", "__import__", "run_module")
_STARTERS = {"subprocess", "runpy", "spec_from_file_location"}
_FOR_TESTS = re.compile(r"(.*[_-])?(unit)?(tests?|testing|specs?)([_-].*)?", re.IGNORECASE)
_ANSWERS = re.compile(r"solution|reference|answer|(l(ö|oe|o)sung)|muster|solved", re.IGNORECASE)
_STUBS = re.compile(r"starter|stub|skeleton|template|student|vorlage|handout", re.IGNORECASE)


class Import(NamedTuple):
    module: str
    """As the file spells it, or with its folders from the top if the import is relative."""
    path: str | None
    """The folder's file for it."""
    is_relative: bool = False


class Tree:
    def __init__(self, files: Files) -> None:
        self.files = files
        texts = {p: as_declared(d) or decode(d) for p, d in files.items() if p.endswith(".py")}
        self.sources = {path: text or "" for path, text in texts.items()}
        self.trees = {p: tree for p, text in texts.items() if (tree := exact_tree(text or ""))}
        self.modules = [path for path in self.sources if "/." not in f"/{path}"]
        self.tests = [path for path in sorted(files) if self._holds_tests(path)]

    def _holds_tests(self, path: str) -> bool:
        name = posixpath.basename(path)
        if name.startswith("test") and name.endswith(".txt"):
            return b">>>" in self.files[path]
        if path not in self.modules or path not in self.trees or name == "conftest.py":
            return False
        uses_framework = bool({"pytest", "unittest"} & self.top_imports(path))
        is_named = bool(_FOR_TESTS.fullmatch(stem_of(path))) or name.startswith("test")
        return (is_named or uses_framework) and any(tests_in(self.trees[path]))

    def is_for_tests(self, path: str) -> bool:
        """Returns whether a file lies in a folder such as `tests/`, which holds a test."""
        folders = path.split("/")[:-1]
        named = (n for n, name in enumerate(folders, 1) if _FOR_TESTS.fullmatch(name))
        above = tuple("/".join(folders[:n]) + "/" for n in named)
        return any(test.startswith(above) for test in self.tests)

    def top_imports(self, path: str) -> set[str]:
        return {module.partition(".")[0] for module, level, _ in self._wanted(path) if not level}

    def strings(self, path: str) -> set[str]:
        nodes = ast.walk(self.trees[path]) if path in self.trees else ()
        return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}

    def imports(self, path: str) -> list[Import]:
        """Returns what a file imports or starts as a program, apart from the standard library."""
        found: list[Import] = []
        for module, level, member in self._wanted(path):
            if level:
                above = path.split("/")[:-level]
                module = ".".join((*above, *filter(None, [module])))
            names = [f"{module}.{member}".strip(".")] * bool(member) + [module] * bool(module)
            files = ((name, self._file_for(name, path, bool(level))) for name in names)
            name, file = next((each for each in files if each[1]), (module, None))
            if file or module.partition(".")[0] not in sys.stdlib_module_names:
                found.append(Import(name, file, bool(level)))
        return list(dict.fromkeys(each for each in found if each.module and each.path != path))

    def _wanted(self, path: str) -> Iterator[tuple[str, int, str]]:
        if path not in self.sources:
            lines = re.findall(r"(?m)^\s*>>> (\w.*)", decode(self.files[path]) or "")
            trees = list(filter(None, map(exact_tree, lines)))
        else:
            trees = [self.trees[path]] if path in self.trees else []
        for node in (node for tree in trees for node in ast.walk(tree)):
            if isinstance(node, ast.Import):
                yield from ((each.name, 0, "") for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((node.module or "", node.level, each.name) for each in node.names)
            elif isinstance(node, ast.Call) and last_name(node.func) in _LOADERS:
                names = (getattr(each, "value", None) for each in node.args[:1])
                yield from ((name, 0, "") for name in names if isinstance(name, str))
        may_start = not _STARTERS.isdisjoint(words_in(self.sources.get(path, "")))
        for text in sorted(self.strings(path)) if may_start else ():
            program = re.fullmatch(r"(?:.*[/\s])?([\w-]+)\.py(?:\s.*)?", text)
            if program and self._file_for(program[1], path, False):
                yield program[1], 0, ""

    def _file_for(self, module: str, user: str, is_exact: bool) -> str | None:
        found = self.versions(module, user, is_exact)
        is_library = module.partition(".")[0] in sys.stdlib_module_names and not is_exact
        if is_library:  # Only a file beside its user, or in `src/`, is meant to hide one.
            folders = (posixpath.dirname(user), "src")
            found = [each for each in found if posixpath.dirname(each) in folders]
        return found[0] if found else None

    def versions(self, module: str, user: str, is_exact: bool = False) -> list[str]:
        """Returns the nearest files that may be a module: first a solution, and last a stub."""
        stem = "/" + module.replace(".", "/")
        endings: tuple[str, ...] = (f"{stem}.py", f"{stem}/__init__.py")
        if not is_exact:
            endings += tuple(f"{stem}_{word}.py" for word in ("solution", "sol", "reference"))
        found = [p for p in self.modules if f"/{p}".endswith(endings)]
        found = [p for p in found if f"/{p}" in endings or not is_exact]
        nearest = max((_shared(path, user) for path in found), default=0)
        own = set(posixpath.dirname(user).split("/"))

        def is_near(path: str) -> bool:
            """A folder of answers may mirror the exercises' folders."""
            others = [step for step in path.split("/")[:-1] if step not in own]
            is_mirror = len(others) == 1 and bool(_ANSWERS.search(others[0]))
            return _shared(path, user) == nearest or is_mirror

        def rank(path: str) -> tuple[bool, bool, int, int]:
            shared = len(own.intersection(path.split("/")))
            return not is_answer(path, user), bool(_STUBS.search(path)), -shared, len(path)

        return sorted(filter(is_near, found), key=rank)


def is_answer(path: str, user: str) -> bool:
    """Returns whether a file's path, beyond what it shares with another, calls it a solution."""
    return bool(_ANSWERS.search("/".join(path.split("/")[_shared(path, user) :])))


def _shared(one: str, other: str) -> int:
    return len(posixpath.commonprefix([one.split("/")[:-1], other.split("/")[:-1]]))


Function = ast.FunctionDef | ast.AsyncFunctionDef


def tests_in(tree: ast.Module) -> Iterator[tuple[ast.ClassDef | None, Function]]:
    """Yields each test function that pytest would collect, with its class."""
    classes: dict[str, dict[str, Function]] = {}
    cases: set[str] = set()
    for node in tree.body:
        if isinstance(node, FUNCTIONS) and _is_test(node):
            yield None, node
        if isinstance(node, ast.ClassDef):
            bases = list(map(last_name, node.bases))
            own = {n.name: n for n in node.body if isinstance(n, FUNCTIONS) and _is_test(n)}
            inherited = {k: f for base in bases[::-1] for k, f in classes.get(base, {}).items()}
            classes[node.name] = inherited | own
            if any(base in cases or (base not in classes and "Test" in base) for base in bases):
                cases.add(node.name)
            if node.name in cases or node.name.startswith("Test"):
                yield from ((node, function) for function in classes[node.name].values())


def _is_test(function: Function) -> bool:
    marks = (last_name(getattr(each, "func", each)) for each in function.decorator_list)
    return function.name.startswith("test") and "fixture" not in marks
