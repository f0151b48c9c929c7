"""Reads `overrides.yaml`, the teacher's word on single students. Nothing ever writes that file."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from typing import Any

from grader.course import document
from grader.course.load import Unreadable, read_text, with_hints
from grader.course.model import Course
from grader.course.policy import read_number
from grader.course.validate import what_is_known
from grader.errors import CourseError, Problem, text_of
from grader.text import name_key, shorten
from grader.times import read_time
from grader.wording import joined, message, numeral, told

OVERRIDES_FILE = "overrides.yaml"
TOTAL = ""
"""In place of a task or part: the whole submission."""
MAX_FILE = 1 << 20
MAX_COMMENT = 5000
_SHRINK = message("shrink_overrides")
_MISNAMED = ("overrides.yml", "overrides.yaml.txt", "overrides.txt", "override.yaml")
_DECIDING = ("points", "total", "comment", "extension", "handed_in", "file", "work_of")
_KEYS = (*_DECIDING, "task", "checked")
_ALL_TASKS = ("all", "alle")
_NOTHING = ("", "~", "null")


@dataclass
class Override:
    student: str
    """As the teacher typed it."""
    line: int
    points: dict[str, Fraction] = field(default_factory=dict)
    """By `task`, `task.part` or TOTAL, and so are `files`."""
    files: dict[str, str] = field(default_factory=dict)
    comment: str = ""
    extension: datetime | bool = False
    """True excuses any lateness."""
    handed_in: datetime | None = None
    work_of: str = ""
    tasks: tuple[str, ...] = ()
    """Those that the entry is for, if it says so."""
    checked: tuple[str, ...] = ()
    """Codes from warnings, by which the teacher confirms all this."""


def read_overrides(course: Course) -> list[Override]:
    """Returns the entries of the course's file, if it has one, or raises CourseError."""
    path = course.folder / OVERRIDES_FILE
    if not path.exists() and not path.is_symlink():
        if name := next((name for name in _MISNAMED if (course.folder / name).exists()), None):
            raise CourseError([Problem(name, None, told("typed_misnamed", file=OVERRIDES_FILE))])
        return []
    try:
        text = _plain(read_text(path, MAX_FILE, _SHRINK))
        tree, problems = document.parse(text, OVERRIDES_FILE, _SHRINK)
    except Unreadable as error:
        raise CourseError([Problem(OVERRIDES_FILE, None, text_of(error))]) from None
    except CourseError as error:
        raise CourseError(with_hints(list(map(_with_advice, error.problems)), text)) from None
    reader = _Reader(course, text.split("\n"), problems)
    overrides = list(reader.overrides(tree))
    if problems:
        raise CourseError(with_hints(problems, text))
    return overrides


def _plain(text: str) -> str:
    """Returns the text without an editor's tabs, and without pasted no-break spaces and fences."""
    text = re.sub(r"^```\w* *$", "", text.replace("\xa0", " "), flags=re.M)
    return "".join(map(_without_tabs, re.split(r"^(?=[^\s#])", text, flags=re.M)))


def _without_tabs(entry: str) -> str:
    if re.search(r"^ +\S", entry, re.M):
        return entry  # Beside spaces, the width of a tab would be a guess.
    return re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), entry, flags=re.M)


def _with_advice(problem: Problem) -> Problem:
    if told("yaml_says_colon") not in problem.cause:
        return problem
    advice = "; " + told("typed_colon")
    return Problem(problem.file, problem.line, problem.cause + advice)


class _Reader:
    def __init__(self, course: Course, lines: list[str], problems: list[Problem]) -> None:
        self._lines, self._problems = lines, problems
        self._worth: dict[str, Fraction] = {}
        for task in course.settings.tasks:
            parts = {f"{task.id}.{part.id}": part.worth for part in task.parts}
            self._worth |= parts | {task.id: sum(parts.values(), Fraction(0))}
        tasks = course.settings.tasks
        self._worth[TOTAL] = sum((self._worth[task.id] for task in tasks), Fraction(0))
        self._tasks = {name_key(name): t.id for t in tasks for name in (*t.aliases, t.id)}
        self._parts = [f"{task.id}.{part.id}" for task in tasks for part in task.parts]
        self._only_parts = {t.id: f"{t.id}.{t.parts[0].id}" for t in tasks if len(t.parts) == 1}

    def overrides(self, tree: Any) -> Iterator[Override]:
        if tree is None:
            return
        if not isinstance(tree, document.Mapping):
            self._report(getattr(tree, "line", 1), told("typed_no_students"))
            return
        for student, node in tree.items():
            line = tree.lines.get(student, tree.line)
            if student == "format" and isinstance(node, str):
                if node != "1":
                    self._report(line, told("key_format", format=node))
            elif isinstance(node, document.Mapping):
                yield self._override(Override(str(student).strip(), line), node)
            elif node and isinstance(node, document.Sequence) and all(map(_is_entry, node)):
                for each in node:
                    yield self._override(Override(str(student).strip(), each.line), each)
            elif node not in _NOTHING:
                self._report(line, told("typed_no_student", name=shorten(student, 40)))

    def _override(self, override: Override, node: document.Mapping) -> Override:
        for typed, value in sorted(node.items(), key=lambda item: name_key(item[0]) != "task"):
            key, line = typed.strip().lower(), node.lines.get(typed, node.line)
            if key not in _KEYS:
                advice = " " + told("typed_comma") if value == "" else ""
                self._report(line, _unknown("key_unknown", typed, _KEYS) + advice)
            elif key == "task":
                override.tasks = self._task_ids(value, line)
            elif key == "points" and isinstance(value, str) and value not in _NOTHING:
                override.points |= self._for_only_part(value, line, override.tasks)
            elif key == "points" or (key == "total" and isinstance(value, str)):
                override.points |= self._by_target(value, line, self._points)
            elif key == "file":
                override.files = self._by_target(value, line, lambda _, name: name.strip())
            elif not isinstance(value, str):
                self._report(line, told("typed_several", name=key))
            elif value not in _NOTHING:
                try:
                    setattr(override, key, self._value(key, value, line))
                except ValueError as error:
                    cause = told("key_typed", cause=text_of(error), typed=shorten(value, 40))
                    self._report(line, f"`{key}` " + cause)
        if override.tasks:
            self._check_against_tasks(override)
        return override

    def _task_ids(self, node: Any, line: int) -> tuple[str, ...]:
        texts = node if isinstance(node, list) else [node]
        if not texts or not all(isinstance(text, str) for text in texts):
            self._report(line, told("typed_tasks"))
            return ()
        ids, found = tuple(dict.fromkeys(self._tasks.values())), []
        for name in (name.strip() for text in texts for name in text.split(",")):
            if name_key(name) in self._tasks:
                found.append(self._tasks[name_key(name)])
            elif name.lower() in _ALL_TASKS:
                found += ids
            else:
                self._report(line, _unknown("typed_unknown_task", name, ids))
        return tuple(dict.fromkeys(found))

    def _check_against_tasks(self, override: Override) -> None:
        listed, most = ", ".join(override.tasks), sum(self._worth[t] for t in override.tasks)
        for target in filter(None, (*override.points, *override.files)):
            if target.partition(".")[0] not in override.tasks:
                self._report(override.line, told("typed_other_task", target=target, tasks=listed))
        if override.points.get(TOTAL, 0) > most:
            cause = told("typed_total_above", most=numeral(f"{float(most):g}"), tasks=listed)
            self._report(override.line, cause)

    def _for_only_part(self, text: str, line: int, tasks: tuple[str, ...]) -> dict[str, Fraction]:
        parts = [part for part in self._parts if not tasks or part.partition(".")[0] in tasks]
        if len(parts) == 1:
            return self._by_target(text, line, self._points, parts[0])
        example = f"`points: {{{parts[-1]}: 1}}`"
        self._report(line, told("typed_points_for", example=example))
        return {}

    def _value(self, key: str, text: str, line: int) -> object:
        if key == "extension" and text.lower() in ("true", "yes", "ja", "false", "no", "nein"):
            return text.lower() in ("true", "yes", "ja")
        if key in ("extension", "handed_in"):
            return read_time(text)
        if key == "checked":
            return tuple(re.findall(r"\w+", text.lower()))
        if len(text) > MAX_COMMENT:
            raise ValueError(told("typed_too_long", limit=numeral(f"{MAX_COMMENT:,}")))
        is_cut = re.search(re.escape(text) + r" #\w", self._lines[line - 1])
        if key == "comment" and isinstance(text, document.Unquoted) and is_cut:
            raise ValueError(told("typed_hash"))
        return str(text).strip()

    def _by_target(
        self, node: Any, line: int, read: Callable[[str, str], Any], prefix: str = ""
    ) -> dict[str, Any]:
        if isinstance(node, document.Mapping):
            found: dict[str, Any] = {}
            for name, inner in node.items():
                at = node.lines.get(name, node.line)
                if name.isdecimal() and inner == "" and name not in self._worth:
                    self._report(at, told("typed_decimal"))
                    continue
                more = self._by_target(inner, at, read, f"{prefix}.{name}" if prefix else name)
                for target in more.keys() & found.keys():
                    self._report(at, told("typed_twice", target=target))
                found |= more
            return found
        try:
            if not isinstance(node, str):
                raise ValueError(told("typed_list"))
            target = self._target(prefix)
            return {} if node in _NOTHING else {target: read(target, node)}
        except ValueError as error:
            self._report(line, text_of(error))
            return {}

    def _target(self, typed: str) -> str:
        name = typed.strip().replace("/", ".")
        found = [name] if name in self._worth else []
        found = found or [each for each in self._worth if each.casefold() == name.casefold()]
        found = found or [t for t in self._worth if t.casefold().endswith("." + name.casefold())]
        if len(found) > 1:
            raise ValueError(
                told("typed_ambiguous", typed=typed, targets=joined(told("word_or"), found))
            )
        if not found:
            raise ValueError(
                _unknown("typed_unknown_target", typed, tuple(filter(None, self._worth)))
            )
        return self._only_parts.get(found[0], found[0])

    def _points(self, target: str, text: str) -> Fraction:
        points = read_number(text)
        if points is None or re.fullmatch(r"\s*\d+/\d+\s*", text):  # `3/5` may mean 3 of 5.
            typed = shorten(text, 40)
            raise ValueError(told("typed_points", typed=typed))
        if points > self._worth[target]:
            most = numeral(f"{float(self._worth[target]):g}")
            key = "typed_points_above" if target else "typed_above_course"
            raise ValueError(told(key, typed=text, most=most, target=target))
        return points

    def _report(self, line: int, cause: str) -> None:
        self._problems.append(Problem(OVERRIDES_FILE, line, cause))


def _is_entry(node: Any) -> bool:
    return isinstance(node, document.Mapping)


def _unknown(key: str, typed: str, known: tuple[str, ...]) -> str:
    return told(key, name=shorten(typed, 40), advice=what_is_known(typed, known))
