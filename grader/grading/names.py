"""What a file's path says: which task and part it is for, and whether it is set aside."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple, TypeVar

from grader.grading.wanted import Wanted
from grader.languages.registry import without_suffix
from grader.text import name_key


def _listed(words: str) -> tuple[str, ...]:
    return tuple(words.split())


_DOWNLOAD_SUFFIX = re.compile(r"(\s*\(\d+\)|-\d{1,2}|\s\d)$")
_YEAR = re.compile(r"20[1-3][0-9]")
_MAIN = _listed(
    "main app starter solution solutions solve solver sol loesung lösung script prog program code"
)
_BEFORE_YEAR = _listed("aoc y year adventofcode")
_PART = _listed("part teil pt p puzzle star stern task aufgabe problem exercise ex level question")
_HANDED_IN = _listed("final fertig abgabe submission")
_FILLERS = (*_MAIN, *_BEFORE_YEAR, *_HANDED_IN, "advent", "of", "dec", "december", "dezember")
_BACKUP = _listed(
    "old alt backup backups bak copy kopie orig draft entwurf tmp temp archive archiv"
)
_BUILT = _listed("out target build bin dist")
_TESTING = _listed("test tests tester testing conftest setup")
_NUMERALS = _listed(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty twentyone twentytwo twentythree twentyfour "
    "twentyfive"
)
_ORDINALS = (
    _listed("first eins erster i"),
    _listed("second zwei zweiter ii"),
    _listed("third drei dritter iii"),
)
Words = list[str]
_Meaning = TypeVar("_Meaning")


class Naming(IntEnum):
    """How a file came to be taken for a task, the surest first."""

    NAME = auto()
    """`day11.py`, `11b.py`"""
    FOLDER = auto()
    """`day11/main.py`, `day11/part2.py`"""
    LONGER_NAME = auto()
    """`day11_fast.py`"""
    IN_FOLDER = auto()
    """`day11/stones.py`"""
    MAIN = auto()
    """`main.py`, if one task is graded"""
    UNNAMED = auto()


class Label(NamedTuple):
    """What a name says beside the task."""

    part: int | None = None
    is_worded: bool = False
    """Whether it says that it is a part, as `part2` does and `2` does not."""
    is_digit: bool = False
    """Whether the part's sign might as well count versions."""
    has_rest: bool = False
    """Whether there are words that we do not know."""


class Place(NamedTuple):
    """All that a path says."""

    task: str | None
    naming: Naming
    label: Label
    is_vague: bool
    """Whether its folder only hints at the task, or is named for something else."""
    is_download: bool
    """Whether it ends as a second download does."""
    foreign: str | None
    """Its number, if it is named like our tasks and is none of them."""


class _Found(NamedTuple):
    """A task's name among the words of a file or folder. No task means a foreign number."""

    task: str | None
    number: str
    is_bare: bool
    rest: Words


class Names:
    """The names of a course's tasks, in all the forms that students give them."""

    def __init__(self, tasks: Sequence[Wanted]) -> None:
        self._tasks = {task.id: task for task in tasks}
        self._most_parts = max((len(task.parts) for task in tasks), default=0)
        self._forms: dict[str, str] = {}
        self._prefixes: set[str] = set()
        self._numbers: dict[str, set[str]] = {}
        for task in tasks:
            for name in (task.id, *task.aliases):
                self._learn(name, task.id)

    def _learn(self, name: str, task: str) -> None:
        self._forms[name_key(name)] = task
        *prefix, number = _without_years(words_of(name)) or [""]
        if number.isdigit() and not any(map(str.isdigit, prefix)):
            self._numbers.setdefault(number, set()).add(task)
            word = "".join(prefix)
            for start in {word, word if word[:1] in _PART else word[:1]} - {""}:
                self._prefixes.add(start)
                for end in (number, *_NUMERALS[int(number) - 1 : int(number)]):
                    self._forms.setdefault(name_key(f"{start} {end}"), task)

    def place(self, path: str, declared: Sequence[str] = (), lone: str | None = None) -> Place:
        """Returns what a path says. `lone` is the task that files without a name are for."""
        *folders, file = path.split("/")
        stem = without_suffix(file)
        home, below = self._home([words_of(each.removesuffix(".zip")) for each in folders])
        own = self._own(stem, declared, home)
        task = own.task if own and own.task else home.task if home else None
        # A file in the folder of a task is for that task, whatever number it has.
        own = own if own and (own.task or not task) else None
        foreign = None if task else next((each.number for each in (own, home) if each), None)
        wanted = self._tasks.get(task or ("" if foreign else lone or ""))
        label = self._file_label(stem, own, wanted)
        is_at_home = bool(home and home.task == task)
        around = [self._label(each, wanted) for each in ([home.rest] if home else []) + below]
        outer = [e for e in around if e.part is not None and (is_at_home or e.is_worded)]
        if label.part is None and outer:
            label = outer[-1]._replace(has_rest=label.has_rest, is_digit=False)
        is_astray = bool(home and not is_at_home and not home.is_bare)
        return Place(
            task=task,
            naming=_naming(task, is_own=bool(own), has_rest=label.has_rest),
            label=label,
            is_vague=is_astray or bool(home and not own and (home.is_bare or around[0].has_rest)),
            is_download=bool(_DOWNLOAD_SUFFIX.search(stem)),
            foreign=foreign,
        )

    def tasks_in(self, path: str) -> set[str | None]:
        """Returns all tasks that a file's own name may stand for, as `day6_11.py` does for two."""
        words = words_of(without_suffix(path.rpartition("/")[2]))
        if not (found := self._find(words)):
            return set()
        numbers = (w for w in found.rest if w.isdigit() and int(w) > self._most_parts)
        numbered = (task for number in numbers for task in self._numbers.get(number, ()))
        return {found.task, *numbered, *(task for _, _, task in _runs(found.rest, self._forms))}

    def _home(self, folders: list[Words]) -> tuple[_Found | None, list[Words]]:
        """Returns the innermost folder that is named like a task, and the folders in that."""
        home = None
        below: list[Words] = []
        for words in folders:
            if (found := self._find(words)) and not self._is_part_of(home, found):
                home, below = found, []
            else:
                below.append(words)
        return home, below

    def _own(self, stem: str, declared: Sequence[str], home: _Found | None) -> _Found | None:
        """Returns the task's name in the file's own name, or else in a name that it declares."""
        if found := self._find(words_of(stem)):
            return None if self._is_part_of(home, found) else found
        if home and home.task and stem in declared:
            return None
        named = (each for each in map(self._find, map(words_of, declared)) if each and each.task)
        return next(
            (e for e in named if not self._label(e.rest, self._tasks[e.task or ""]).has_rest), None
        )

    def _is_part_of(self, home: _Found | None, found: _Found) -> bool:
        return bool(home) and found.is_bare and int(found.number) <= max(self._most_parts, 2)

    def _find(self, words: Words) -> _Found | None:
        named = ((e - s, -s, task) for s, e, task in _runs(words, self._forms))
        if best := max(named, default=None):
            length, start, task = best[0], -best[1], best[2]
            rest = words[:start] + words[start + length :]
            # Another number of the same series comes first: `day12_guard` is not day 6.
            if not (other := self._numbered(rest)) or other.is_bare or other.task == task:
                return _Found(task=task, number="", is_bare=False, rest=rest)
        return self._numbered(words)

    def _numbered(self, words: Words) -> _Found | None:
        """Returns the number of a task or of its like, as in `day12`, `11b` and `puzzle_11`."""
        words = _without_years(words)
        for at, (prefix, number) in enumerate(pairwise(words)):
            if prefix in self._prefixes and len(prefix) > 1 and number.isdigit():
                task = self._forms.get(name_key(f"{prefix} {number}"))
                rest = words[:at] + words[at + 2 :]
                return _Found(task=task, number=number, is_bare=False, rest=rest)
        skipped = (*_FILLERS, *_PART[4:], *self._prefixes)
        number, *rest = [word for word in words if word not in skipped] or [""]
        if not (self._numbers and number.isdigit() and len(number) <= 2):
            return None
        tasks = self._numbers.get(number, set())
        task = min(tasks) if len(tasks) == 1 else None
        if not task and int(number) <= self._most_parts and len(self._tasks) == 1:
            return None  # `1.py` and `2.py` are the only task's parts.
        return _Found(task=task, number=number, is_bare=True, rest=rest)

    def _file_label(self, stem: str, own: _Found | None, task: Wanted | None) -> Label:
        is_declared = own and own != self._find(words_of(stem))
        label = self._label(own.rest if own else words_of(stem), task)
        if own and is_declared and label.part is None:
            return self._label(words_of(stem), task)._replace(has_rest=False)
        shorter = _DOWNLOAD_SUFFIX.sub("", stem)
        is_numbered_copy = label.has_rest or stem.endswith(")")
        if shorter != stem and is_numbered_copy and (not own or self._find(words_of(shorter))):
            return self._file_label(shorter, own and self._find(words_of(shorter)), task)
        return label

    def _label(self, words: Words, task: Wanted | None) -> Label:
        words = [w for w in _without_years(words) if w not in _BACKUP]
        again = [run for run in _runs(words, self._forms) if task and run[2] == task.id]
        for start, end, _ in again[:1]:  # `day11_pebbles`
            words = words[:start] + words[end:]
        parts = task.parts if task and len(task.parts) > 1 else ()
        for start, end, index in _runs(words, {name_key(p): n for n, p in enumerate(parts)}):
            rest = [w for w in words[:start] + words[end:] if w not in (*_FILLERS, *_PART)]
            if not rest or end - start > 1 or len(words[start]) > 1:
                return Label(index, is_worded=True, has_rest=bool(rest))
        return _counted([word for word in words if word not in _FILLERS], len(parts))


def _naming(task: str | None, is_own: bool, has_rest: bool) -> Naming:
    if not task:
        return Naming.UNNAMED if has_rest else Naming.MAIN
    if is_own:
        return Naming.LONGER_NAME if has_rest else Naming.NAME
    return Naming.IN_FOLDER if has_rest else Naming.FOLDER


def _counted(words: Words, parts: int) -> Label:
    """Returns the label that gives a part by its place, as `part2`, `b` and `second` do."""
    signs = {
        sign: index
        for index in range(min(parts, len(_NUMERALS)))
        for ordinals in [_ORDINALS[index] if index < len(_ORDINALS) else ()]
        for sign in (str(index + 1), chr(ord("a") + index), _NUMERALS[index], *ordinals)
    }
    rest = [word for word in words if word not in _PART]
    worded = [after for before, after in pairwise(words) if before in _PART and after in signs]
    sign = (worded or rest or [""])[0]
    if sign not in signs or (not worded and not sign.isdigit() and len(rest) > 1):
        return Label(has_rest=bool(rest))
    rest.remove(sign)
    if rest and signs.get(rest[-1]) == signs[sign] + 1 and rest[-1].isdigit() == sign.isdigit():
        return Label(has_rest=bool(set(rest[:-1]) - {"and", "und"}))  # `part1_and_2`
    is_worded = any(word in _PART for word in words)
    return Label(signs[sign], is_worded, sign.isdigit() and not is_worded, has_rest=bool(rest))


def _runs(words: Words, keys: Mapping[str, _Meaning]) -> Iterator[tuple[int, int, _Meaning]]:
    """Yields the start, end and meaning of each run of words that is a key."""
    pieces = list(map(name_key, words))
    for start in range(len(words)):
        for end in range(len(words), start, -1):
            if (key := "".join(pieces[start:end])) in keys:
                yield start, end, keys[key]


def words_of(name: str) -> Words:
    """Returns a name's words in lower case, and its numbers without leading zeros."""
    name = unicodedata.normalize("NFC", name)
    name = re.sub(r"(?<=[a-zäöüß])(?=[A-ZÄÖÜ])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    name = re.sub(r"(part|teil)(one|two|eins|zwei|a|b|)(?![^\W\d_])", r" \1 \2", name.casefold())
    name = name.replace("ao c", "aoc")
    words = re.findall(r"[0-9]+|[^\W0-9_]+", name)
    return [word.lstrip("0") or "0" if word.isdigit() else word for word in words]


def years_in(name: str) -> set[str]:
    words = words_of(name)
    return set(filter(None, map(_year, ["", *words], words)))


def _year(before: str, word: str) -> str | None:
    if _YEAR.fullmatch(word):
        return word
    return f"20{word}" if before in _BEFORE_YEAR and word in map(str, range(15, 40)) else None


def _without_years(words: Words) -> Words:
    kept = [word for before, word in pairwise(["", *words]) if not _year(before, word)]
    return [word for word in kept if word not in _BEFORE_YEAR]


def first_download(path: str) -> str:
    """Returns a path without the `(1)` that a browser adds to a name that is taken."""
    return re.sub(r"\s*\(\d+\)(?=\.[^/]*$)", "", path)


def is_generic(stem: str) -> bool:
    """Returns whether a name is as `main` or `solution`, which no series of tasks has."""
    return set(words_of(stem)) <= set(_MAIN)


def ends_in_part_word(stem: str) -> bool:
    """Returns whether a number after this name would count parts or tasks, as after `part`."""
    return not set(words_of(stem)[-1:]).isdisjoint(_PART)


def is_backup(path: str, task: Wanted) -> bool:
    """Returns whether a path is that of an older copy, or of one that a build made."""
    is_built = not set(path.casefold().split("/")[:-1]).isdisjoint(_BUILT)
    return is_built or not _own_words(path, task).isdisjoint(_BACKUP)


def is_named_test(path: str, task: Wanted | None = None) -> bool:
    return not _own_words(path, task).isdisjoint(_TESTING)


def _own_words(path: str, task: Wanted | None) -> set[str]:
    """Returns a path's words, without the task's: `copy_list.py` may be just what is asked."""
    taken = " ".join((task.id, *task.aliases, *task.parts)) if task else ""
    return set(words_of(path)) - set(words_of(taken))
