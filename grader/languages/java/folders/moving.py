"""Lays out projects of Maven or Gradle, or plain folders of classes, as the folders of a course."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from grader.languages.java.outline import methods
from grader.languages.java.tree import METHODS, TYPES, identifiers, java_tree, modifiers, top_types
from grader.languages.suites import Exercise, Files, Selection, is_visible
from grader.languages.syntax import find
from grader.text import decode, name_key, stem_of
from grader.wording import told

_TESTS = {"@Test", "@ParameterizedTest", "@RepeatedTest", "@TestFactory"}
_PROJECT = re.compile(r"(.*?)(?:(?<![^/])(?:\.meta|src|tests?|solutions?|reference)/.*|[^/]*)")
_ANSWER = re.compile(r"(^|/)(solutions?|reference)/")
_FOR_TESTS = re.compile(r"(^|/)tests?/")


def exercises(files: Files) -> list[Exercise]:
    projects: dict[str, dict[str, bytes]] = {}
    for path, data in files.items():
        if found := _PROJECT.fullmatch(path):
            projects.setdefault(found[1], {})[path.removeprefix(found[1])] = data
    taken = Counter[str]()
    return [e for top, own in projects.items() for e in _Project(top, own).exercises(taken)]


class _Project:
    def __init__(self, top: str, files: dict[str, bytes]) -> None:
        self._top, self._files = top, files
        self._sources = {p: decode(data) or "" for p, data in files.items() if p.endswith(".java")}
        self._counts = {path: _count_tests(source) for path, source in self._sources.items()}
        others = [path for path, count in self._counts.items() if not count]
        self._helpers = self._by_type([path for path in others if _FOR_TESTS.search(path)])
        main = [path for path in others if not _FOR_TESTS.search(path)]
        answers = self._by_type([path for path in main if _ANSWER.search(path)])
        self._given = self._by_type([p for p in main if not _ANSWER.search(p)]) if answers else {}
        self._own = answers or self._by_type(main)

    def _by_type(self, paths: list[str]) -> dict[str, str]:
        return {name: path for path in paths for name in top_types(self._sources[path])}

    def exercises(self, taken: Counter[str]) -> Iterator[Exercise]:
        tests: dict[str, list[str]] = {}
        for path in (path for path, count in self._counts.items() if count):
            tests.setdefault(self._subject(path), []).append(path)
        for name in filter(None, tests):
            taken[name_key(name)] += 1
            yield self._exercise(name, taken[name_key(name)], tests[name])

    def _subject(self, test: str) -> str:
        """Returns the class that a file is named for, or else the one that it names most often."""
        source, stem = self._sources[test], stem_of(test)
        used = [name for name in self._own if name in identifiers(source)]
        if not used:
            topic = re.sub(r"^Test|Tests?$", "", stem)
            return topic if topic in identifiers(source) - {stem} else ""
        name = max(used, key=lambda each: (each in stem and len(each), source.count(each)))
        return stem_of(self._own[name])

    def _exercise(self, name: str, number: int, tests: list[str]) -> Exercise:
        exercise = Exercise(re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower())
        entry = f"{name}.java"
        if number > 1:  # The reference is then no longer found by the task's name.
            exercise.id, entry = f"{exercise.id}_{number}", "Solution.java"
            exercise.notes.append(told("move_renamed", task=exercise.id))

        def put(place: str, path: str) -> None:
            exercise.files[place] = self._files[path]
            exercise.used.add(self._top + path)

        for path in self._reached(tests):
            file = posixpath.basename(path)
            if path in tests or path in self._helpers.values():
                put(f"tests/{file}", path)
            elif path in self._own.values():
                put(entry if stem_of(path) == name else file, path)
                if stub := self._given.get(stem_of(path)):
                    put(f"starter/{file}", stub)
            else:
                put(f"files/{file}", path)
        for path in self._files:
            if found := re.fullmatch(r"src/test/(resources/.*)|(lib/[^/]*\.jar)", path):
                put(f"tests/{found[1] or found[2]}", path)
            elif path == ".docs/instructions.md":
                put("statement.en.md", path)
        exercise.groups += (self._group(path, tests, name) for path in tests)
        exercise.notes += self._notes(exercise, name, entry, tests)
        return exercise

    def _reached(self, tests: list[str]) -> list[str]:
        types, paths = self._helpers | self._given | self._own, list(tests)
        for path in paths:
            used = (types[name] for name in sorted(identifiers(self._sources[path]) & types.keys()))
            paths += [each for each in dict.fromkeys(used) if each not in paths]
        return paths

    def _group(self, test: str, tests: list[str], subject: str) -> Selection:
        names = {path: stem_of(path).replace(subject, "") for path in tests}
        is_given = any(path.startswith(".meta/") for path in self._own.values())  # By Exercism.
        return Selection(
            name=stem_of(test),
            title="",
            tests=posixpath.basename(test),
            points=Fraction(self._counts[test]),
            visible=is_visible(names[test], names.values(), is_given),
        )

    def _notes(self, exercise: Exercise, name: str, entry: str, tests: list[str]) -> Iterator[str]:
        task = exercise.id
        if entry not in exercise.files:
            yield told("move_no_solution", task=task, module=name, file=entry)
        for file in (each for each in exercise.files if each.endswith(".java") and each != entry):
            if "/" not in file and f"starter/{file}" not in exercise.files:
                yield told("move_neighbour", task=task, file=file)
        for test in tests:
            if not {"@Disabled", "@Ignore"}.isdisjoint(_marks(self._sources[test])):
                yield told("move_disabled", file=f"reference/{task}/tests/{stem_of(test)}.java")
            if "GradedTest" in identifiers(self._sources[test]):
                yield told("move_graded_test", file=self._top + test)


def _marks(source: str) -> set[str]:
    return set().union(*map(modifiers, find(java_tree(source), *TYPES, *METHODS)))


def _count_tests(source: str) -> int:
    return sum(not modifiers(node).isdisjoint(_TESTS) for _, node in methods(source))
