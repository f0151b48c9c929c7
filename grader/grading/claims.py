"""Which files lay claim to a task: by their name, their folder, or what they hold."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.intake.submission import PASTED
from grader.languages.registry import is_source, language_of, without_suffix
from grader.text import name_key, spelling, stem_of, words_in

_DOWNLOAD_SUFFIX = re.compile(r"(\s*\(\d+\)|-\d{1,2}|\s\d|[\s_-]+(copy|kopie)(\s\d+)?)$", re.I)
_MAIN_NAMES = ("main", "solution", "loesung", "lösung")
Claims = dict[str, int | None]
"""Files, each with the index of its part, or None if it is for all parts."""


class Wanted(NamedTuple):
    """A task, as far as matching needs to know it."""

    id: str
    aliases: tuple[str, ...]
    parts: tuple[str, ...]
    functions: tuple[str, ...] = ()
    provided: frozenset[str] = frozenset()
    starters: tuple[bytes, ...] = ()


def all_claims(
    paths: list[str], sources: dict[str, str], tasks: Sequence[Wanted], every: Sequence[Wanted]
) -> dict[str, Claims]:
    provided = frozenset().union(*(task.provided for task in tasks))
    taken = {name_key(name) for task in every for name in (task.id, *task.aliases)}
    claims = {task.id: _claims(paths, sources, task, provided, taken) for task in every}
    unclaimed = set(paths) - {path for found in claims.values() for path in found}
    for task in tasks:
        if not claims[task.id] and len(tasks) == 1:
            mains = _main_files(sources, task)
            claims[task.id] = dict.fromkeys(path for path in mains if path in unclaimed)
        if not claims[task.id]:
            pasted = _pasted(sources, task, len(tasks) == 1)
            claims[task.id] = dict.fromkeys(path for path in pasted if path in paths)
    return claims


def _claims(
    paths: list[str],
    sources: dict[str, str],
    task: Wanted,
    provided: frozenset[str],
    taken: set[str],
) -> Claims:
    """Returns the files that are named for a task, or else those in a folder that is."""
    names = (task.id, *task.aliases)
    labels = {
        label: index
        for index, part in enumerate(task.parts)
        for word in ("part", "teil", "p", "")
        for label in (part, f"{word}{index + 1}", f"{word} {chr(ord('a') + index % 26)}")
    }
    whole = set(map(name_key, names))
    by_part = {name_key(f"{name} {label}"): n for name in names for label, n in labels.items()}
    by_label = {name_key(label): index for label, index in labels.items()}
    by_name: Claims = {}
    by_folder: Claims = {}
    for path in paths:
        *folders, file = path.split("/")
        if not is_source(file):
            continue
        stem, reader = without_suffix(file), language_of(file).reader
        keys = [name_key(stem), name_key(_DOWNLOAD_SUFFIX.sub("", stem))]
        keys += map(name_key, reader.declared(sources.get(path, "")))
        if not reader.may_be_entry(file):
            continue
        if named := next((key for key in keys if key in taken), None):
            by_name |= {path: None} if named in whole else {}
        elif key := next((key for key in keys if key in by_part), None):
            by_name[path] = by_part[key]
        elif file not in provided:
            homes = {name_key(folder.removesuffix(".zip")) for folder in folders}
            if not homes.isdisjoint(whole):
                by_folder[path] = by_label.get(keys[0])
    return by_name or by_folder


def _main_files(sources: dict[str, str], task: Wanted) -> Iterator[str]:
    """Yields the files that can be meant for a lone task, such as one named `main`."""
    wanted = {spelling(function or "main") for function in task.functions}
    for path, text in sources.items():
        reader = language_of(path).reader
        if name_key(_DOWNLOAD_SUFFIX.sub("", stem_of(path))) in _MAIN_NAMES or (
            reader.declared(text) and any(spelling(n) in wanted for _, n in reader.functions(text))
        ):
            yield path


def _pasted(sources: dict[str, str], task: Wanted, is_only_task: bool) -> Iterator[str]:
    for path in (path for path in sources if without_suffix(path) == PASTED):
        if is_only_task or not words_in(sources[path]).isdisjoint(task.functions):
            yield path
