"""Finds out which module each test file is about, and which files only help the tests."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import find_spec

from grader.languages.python.folders.tree import Import, Tree
from grader.languages.python.folders.weights import UTILS
from grader.text import name_key, stem_of

_HELPING = re.compile(r"tests?(_.*)?|.*_(tests?|data|cases)|conftest|fixtures?|.*helpers?")
_FRAMEWORK = ("pytest", "_pytest", UTILS)


@dataclass
class Subject:
    """A module that students write, with all that tests it."""

    module: Import
    """Without a path if the solution is missing."""
    tests: list[str] = field(default_factory=list)
    helpers: dict[str, None] = field(default_factory=dict)
    imports: dict[Import, None] = field(default_factory=dict)
    """All that the tests and their helpers import."""

    @property
    def name(self) -> str:
        return self.module.module.rpartition(".")[2]


def subjects_in(tree: Tree) -> list[Subject]:
    found: dict[str, Subject] = {}
    for test in tree.tests:
        helpers, imports = _reach(tree, test)
        if module := _tested(tree, test, [e for e in imports if e.path not in (*helpers, test)]):
            subject = found.setdefault(module.path or module.module, Subject(module))
            subject.tests.append(test)
            subject.helpers |= dict.fromkeys(helpers)
            subject.imports |= dict.fromkeys(imports)
    return list(found.values())


def outside_packages(imports: list[Import]) -> set[str]:
    tops = {
        each.module.partition(".")[0] for each in imports if not (each.path or each.is_relative)
    }
    return tops.difference(_FRAMEWORK)


def is_installed(package: str) -> bool:
    return package.isidentifier() and find_spec(package) is not None


def _reach(tree: Tree, test: str) -> tuple[list[str], list[Import]]:
    """Returns a test file's helpers, and all that it and they import."""
    files, imports = [test, *_conftests(tree, test)], list[Import]()
    for file in files:
        imports += (own := tree.imports(file))
        paths = dict.fromkeys(each.path for each in own if each.path and each.path not in files)
        files += [path for path in paths if _helps(tree, path, test)]
    return files[1:], list(dict.fromkeys(imports))


def _conftests(tree: Tree, test: str) -> Iterator[str]:
    steps = test.split("/")
    paths = ("/".join((*steps[:end], "conftest.py")) for end in range(len(steps)))
    return (path for path in paths if path in tree.files)


def _helps(tree: Tree, path: str, test: str) -> bool:
    if name_key(stem_of(path)) == _topic(test):
        return False
    is_named = bool(_HELPING.fullmatch(stem_of(path)))
    uses_framework = not tree.top_imports(path).isdisjoint(("unittest", *_FRAMEWORK))
    return path in tree.tests or is_named or uses_framework or tree.is_for_tests(path)


def _topic(test: str) -> str:
    return name_key(re.sub(r"^tests?_?|_tests?$", "", stem_of(test)))


def _tested(tree: Tree, test: str, imports: list[Import]) -> Import | None:
    """Returns the module that a file is named for, or else the one that uses its others."""
    topic, handed_in = _topic(test), _handed_in(tree)
    needs = b"".join(d for p, d in tree.files.items() if stem_of(p) in ("requirements", "setup"))
    lacking = {
        name
        for name in outside_packages(imports)
        if name in handed_in or not (is_installed(name) or name.encode() in needs)
    }
    own = [e for e in imports if e.path or e.is_relative or e.module.partition(".")[0] in lacking]
    used = {inner.path for each in own if each.path for inner in tree.imports(each.path)} - {None}

    def rank(each: Import) -> tuple[bool, ...]:
        name = each.module.rpartition(".")[2]
        is_tested_apart = any(_topic(other) == name_key(name) for other in tree.tests)
        return (
            name not in handed_in,
            name_key(name) != topic,
            name_key(name) not in topic,
            not each.path,
            each.path in used,
            not is_tested_apart,
        )

    return min(own, key=rank, default=None) or _named_beside(tree, test)


def _handed_in(tree: Tree) -> set[str]:
    """Returns the modules that an autograder's script copies from the submission."""
    scripts = (data for path, data in tree.files.items() if stem_of(path) == "run_autograder")
    return set(re.findall(r"submission/(\w+)\.py", b"\n".join(scripts).decode(errors="replace")))


def _named_beside(tree: Tree, test: str) -> Import | None:
    """Returns the module that a file is named for, which it loads in some way of its own."""
    named = (p for p in tree.modules if name_key(stem_of(p)) == _topic(test) and p != test)
    name = next((posixpath.basename(path).removesuffix(".py") for path in named), None)
    return Import(name, tree.versions(name, test)[0]) if name else None
