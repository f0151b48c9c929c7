"""Lays out a teacher's solutions and tests as the folders of a course."""

import ast
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from grader.languages.python.folders import weights
from grader.languages.python.folders.doctests import doctest_files
from grader.languages.python.folders.subjects import Subject, outside_packages, subjects_in
from grader.languages.python.folders.tree import Import, Tree, is_answer, tests_in
from grader.languages.python.tree import parsed
from grader.languages.suites import Exercise, Files, Selection, is_visible
from grader.text import name_key, stem_of
from grader.wording import told

_SOLUTION = "solution.py"
_ANYBODYS = ("solution", "main", "submission", "student", "answer", "app", "__init__")
"""Names that tell no task from another."""
_MERE_FOLDERS = ("src", "source", "lib", "solution", "solutions", "reference")
_FORWARD = '''"""Lets the tests import the task's module by the name that they know."""

import importlib
import sys

sys.modules[__name__] = importlib.import_module({name!r})
'''


def exercises(files: Files, name: str) -> list[Exercise]:
    tree = Tree(files)
    subjects = subjects_in(tree)
    taken = {each.path for subject in subjects for each in subject.imports}
    for path in (p for p in tree.trees if p in tree.modules and p not in (*taken, *tree.tests)):
        is_free = not any(stem_of(path) == subject.name for subject in subjects)
        if is_free and not tree.is_for_tests(path) and doctest_files(tree.trees[path], ""):
            subjects.append(Subject(Import(stem_of(path), path)))
    count = Counter(name_key(subject.name) for subject in subjects)
    found: dict[str, Exercise] = {}
    for subject in subjects:
        is_shared = count[name_key(subject.name)] > 1 or subject.name in _ANYBODYS
        wanted = _folder_name(subject, name) if is_shared else subject.name
        ids = (f"{wanted}_{n}" if n > 1 else wanted for n in range(1, len(subjects) + 1))
        id_ = next(each for each in ids if name_key(each) not in found)
        found[name_key(id_)] = _Move(tree, subject, id_, subjects).exercise
    return list(found.values())


def unreadable(files: Files) -> Iterator[str]:
    """Yields what to say of each file that cannot be parsed."""
    tree = Tree(files)
    for path in tree.sources.keys() - tree.trees.keys():
        line = getattr(parsed(tree.sources[path]), "lineno", None) or 1
        yield told("move_unparsed", place=f"{path}:{line}")


def _folder_name(subject: Subject, top: str) -> str:
    steps = [top, *(subject.module.path or subject.tests[0]).split("/")[:-1]]
    name = next((each for each in steps[::-1] if each not in (*_MERE_FOLDERS, "tests")), "")
    return re.sub(r"\W+", "_", name).strip("_")[:60] or subject.name


class _Move:
    def __init__(self, tree: Tree, subject: Subject, id_: str, every: list[Subject]) -> None:
        self._tree, self._subject = tree, subject
        self._others = [each for each in every if each is not subject]
        self._home = posixpath.dirname(subject.module.path or subject.tests[0])
        self.exercise = Exercise(id_)
        self._solution: list[str] = []
        self._helpers = list(subject.helpers)
        self._add_solution()
        self._add_neighbours()
        self._add_own_data()
        self._add_tests()
        self._add_doctests()
        imports = [*subject.imports, *(e for path in self._solution for e in tree.imports(path))]
        missing = {each.module.module.partition(".")[0] for each in every if not each.module.path}
        self.exercise.packages = outside_packages(imports) - missing

    def _put(self, place: str, path: str) -> None:
        self.exercise.files[place] = self._tree.files[path]
        self.exercise.used.add(path)

    def _note(self, key: str, **fields: object) -> None:
        self.exercise.notes.append(told(key, task=self.exercise.id, **fields))

    def _add_solution(self) -> None:
        module, tree = self._subject.module, self._tree
        if (path := module.path) is None:
            self._note("move_no_solution", module=module.module, file=_SOLUTION)
            return
        user = [*self._subject.tests, path][0]
        others = [each for each in tree.versions(module.module, user) if each != path]
        stub = next((each for each in others if not is_answer(each, user)), None)
        beside = (posixpath.join(self._home, f".meta/{n}.py") for n in ("example", "exemplar"))
        if example := next((each for each in beside if each in tree.files), None):
            path, stub = example, path
        self._put(_SOLUTION, path)
        self._solution.append(path)
        if stub:
            self._put(f"starter/{self.exercise.id}.py", stub)
        if (statement := posixpath.join(self._home, ".docs/instructions.md")) in tree.files:
            self._put("statement.en.md", statement)

    def _add_neighbours(self) -> None:
        """Adds the modules that the solution imports, and those that tests import from its side."""
        tree, subject, own = self._tree, self._subject, self._subject.module.path
        apart = {each.module.path for each in self._others}
        folders = set(map(posixpath.dirname, subject.tests))
        tested = [e.path for e in subject.imports if e.path and e.path not in self._helpers]
        tested = [path for path in dict.fromkeys(tested) if path not in (own, *subject.tests)]
        self._solution += (p for p in tested if p in apart or posixpath.dirname(p) not in folders)
        for path in self._solution:
            for each in (each for each in tree.imports(path) if each.path not in (None, own)):
                if each.is_relative or ("." in each.module and not self._is_below(each)):
                    self._note("move_package", file=path, module=each.module)
                self._solution += (
                    [each.path] if each.path and each.path not in self._solution else []
                )
        self._helpers += (path for path in tested if path not in self._solution)
        for path in self._solution[bool(own) :]:
            self._put(place := self._beside(path), path)
            self._note("move_neighbour", file=place)

    def _is_below(self, module: Import) -> bool:
        return self._beside(module.path or "").startswith(module.module.replace(".", "/"))

    def _beside(self, path: str) -> str:
        is_below = path.startswith(f"{self._home}/") or not self._home
        place = path.removeprefix(f"{self._home}/") if is_below else posixpath.basename(path)
        return posixpath.basename(path) if place.partition("/")[0] in _MERE_FOLDERS else place

    def _add_own_data(self) -> None:
        for text in sorted(set().union(*map(self._tree.strings, self._solution))):
            name = posixpath.normpath(text.replace("\\", "/"))
            for path in (posixpath.join(f, name) for f in _upwards(self._home)):
                if path in self._tree.files and path not in self._tree.sources and ".." not in name:
                    self._put(f"files/{name}", path)
                    break

    def _add_tests(self) -> None:
        tree, subject = self._tree, self._subject
        if not subject.tests:
            return
        code = [*subject.tests, *self._helpers]
        paths = [*code, *self._data(code)]
        roots = [_root_of(e) for e in subject.imports if e.path in code or e.is_relative]
        base = posixpath.commonpath([*map(posixpath.dirname, paths), *roots])
        folders = {f for path in code for f in _upwards(posixpath.dirname(path))}
        inits = (f"{f}/__init__.py" for f in sorted(folders) if len(f) > len(base))
        for path in (*paths, *(each for each in inits if each in tree.files)):
            self._put(f"tests/{_within(path, base)}", path)
        self._add_forwards(base)
        uses_utils = any(each.module.startswith(weights.UTILS) for each in subject.imports)
        if uses_utils:
            self.exercise.files |= {f"tests/{n}": d for n, d in weights.stand_in().items()}
        groups = (g for test in subject.tests for g in self._groups(test, base, uses_utils))
        self.exercise.groups += weights.in_order(list(groups)) if uses_utils else groups
        for path in code:
            self._note_surroundings(path)

    def _data(self, code: list[str]) -> Iterator[str]:
        """Yields the data that the tests name, or whose folder they name, and the nearest only."""
        tree, texts = self._tree, set().union(*map(self._tree.strings, code))
        steps = {step for text in texts if len(text) < 300 for step in re.split(r"[/\\]", text)}
        data = [p for p in tree.files if p not in tree.sources and p not in tree.tests]
        near = {f for path in code for f in _upwards(posixpath.dirname(path))[:2]}
        foreign = {posixpath.dirname(t) for each in self._others for t in each.tests} - near
        for path in (each for each in data if "/." not in f"/{each}"):
            above = _upwards(posixpath.dirname(path))
            if (top := next((each for each in above if each in near), None)) is None:
                continue
            is_named = not steps.isdisjoint(_within(path, top).split("/"))
            is_own = tree.is_for_tests(path) and top in map(posixpath.dirname, code)
            if (is_named or is_own) and foreign.isdisjoint(above[: above.index(top)]):
                yield path

    def _add_forwards(self, base: str) -> None:
        """Adds a module for each name of a solution's file that the grader would not know."""
        names = {path: stem_of(self._beside(path)) for path in self._solution}
        names[self._subject.module.path or ""] = self.exercise.id
        for each in self._subject.imports:
            is_subject = each.module == self._subject.module.module
            name = self.exercise.id if is_subject else names.get(each.path or "?")
            is_known = each.path in self._solution[1:] and self._is_below(each)
            if name and (each.is_relative or (each.module != name and not is_known)):
                place = each.module.replace(".", "/")
                place = _within(place, base) if each.is_relative else place
                self.exercise.files[f"tests/{place}.py"] = _FORWARD.format(name=name).encode()

    def _groups(self, test: str, base: str, is_weighed: bool) -> Iterator[Selection]:
        tree, place = self._tree, _within(test, base)
        if is_weighed and test in tree.trees:
            yield from weights.weighed(tree, test, place, self.exercise.notes)
            return
        count = len(list(tests_in(tree.trees[test]))) if test in tree.trees else 1
        # Exercism hands its tests to the students.
        is_given = any("/.meta/" in f"/{path}" for path in self._solution)
        visible = is_visible(place, [_within(t, base) for t in self._subject.tests], is_given)
        yield Selection(stem_of(test), "", place, points=Fraction(count), visible=visible)

    def _note_surroundings(self, path: str) -> None:
        tree = self._tree.trees.get(path)
        for node in ast.walk(tree) if tree else ():
            if isinstance(node, ast.Constant) and "/autograder/" in str(node.value):
                self._note("move_path", place=f"{path}:{node.lineno}")
            if isinstance(node, ast.Call) and "check_submitted_files" in ast.unparse(node.func):
                self._note("move_file_check", place=f"{path}:{node.lineno}")

    def _add_doctests(self) -> None:
        tree, tests = self._tree, self._subject.tests
        are_run = any("doctest" in tree.top_imports(path) for path in (*tests, *self._helpers))
        are_run |= any(b"--doctest-modules" in data for data in tree.files.values())
        if (tests and not are_run) or not self._solution or self._solution[0] not in tree.trees:
            return
        if files := doctest_files(tree.trees[self._solution[0]], self.exercise.id):
            self.exercise.files |= {f"tests/docs/{n}": text.encode() for n, text in files.items()}
            points = Fraction(len(files))
            self.exercise.groups.append(Selection("docs", "", "docs", points=points, visible=True))
            self._note("move_doctests", file=self._solution[0])


def _upwards(folder: str) -> list[str]:
    """Returns a folder and all that lie above it, up to the empty name of the top."""
    steps = folder.split("/") if folder else []
    return ["/".join(steps[:end]) for end in range(len(steps), -1, -1)]


def _within(path: str, folder: str) -> str:
    return path.removeprefix(f"{folder}/") if folder else path


def _root_of(module: Import) -> str:
    """Returns the folder that must be the tests' top for an import to find its file."""
    path = (module.path or module.module.replace(".", "/")).removesuffix("/__init__.py")
    climb = 2 if module.is_relative else module.module.count(".") + 1
    return "/".join(path.split("/")[:-climb])
