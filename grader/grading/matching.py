"""Finds which of a student's files answers which part. It never guesses between two."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from grader.grading.claims import Claims, Wanted, all_claims
from grader.intake.submission import PASTED, Contents
from grader.key.file import KEY_FILE
from grader.key.model import Part, Task
from grader.languages.imports import is_helper
from grader.languages.registry import LANGUAGES, is_source, language_of
from grader.reasons import Cause, Reason, because
from grader.results.model import Finding, Verdict
from grader.text import decode, filled_lines, stem_of

MAX_SOURCE = 1 << 20
_LOOKS_LIKE_CODE = re.compile(
    r"\b(def|class|void|function|int)\s+\w+\s*[({:]|\bprint\w*\s*\(|\"cell_type\"|\{\\rtf"
)
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Work:
    files: dict[str, bytes]
    """All files. Sources are in UTF-8 with LF line ends."""
    sources: dict[str, str]
    entries: dict[tuple[str, str], str | Finding]
    """For each task and part, the file to load, or why there is none."""
    doubts: Callable[[], Iterator[Reason]]
    """Files that belong to no task, and might hold work that seems to be missing."""
    untouched: frozenset[str]
    """Sources that are as a handout had them."""

    def parts_in(self, task: Task, entry: str | Finding) -> list[Part]:
        return [part for part in task.parts if self.entries[task.id, part.id] == entry]

    def stray_code(self) -> list[Reason]:
        return [each for each in self.doubts() if each.cause is Cause.STRAY_CODE]


def match(
    contents: Contents,
    tasks: Sequence[Wanted],
    others: Sequence[Wanted] = (),
    choices: Sequence[tuple[str, str]] = (),
) -> Work:
    """Returns the work on `tasks`. The files of `others` are neither graded nor strays."""
    unreadable = dict(contents.unreadable)
    sources = dict(_decode_sources(contents.files, unreadable))
    paths = sorted({*sources, *unreadable})
    provided = frozenset().union(*(task.provided for task in tasks))
    every = (*tasks, *others)
    starters = [starter for task in tasks for starter in task.starters]
    untouched = frozenset(path for path in sources if _is_untouched(path, sources[path], starters))
    # Each sort of file counts only for a task that the sorts before it leave without one.
    written = [path for path in paths if path not in untouched]
    first_choice = [path for path in written if language_of(path).has_calls]
    claims: dict[str, Claims] = {task.id: {} for task in every}
    for some in (first_choice, sorted({*written} - {*first_choice}), sorted(untouched)):
        for name, found in all_claims(some, sources, tasks, every).items() if some else ():
            if some[0] in untouched:  # One starter is as good as another.
                found = dict.fromkeys(
                    sorted(found, key=lambda p: LANGUAGES.index(language_of(p)))[:1]
                )
            claims[name] = claims[name] or found
    chosen = _chosen(choices, tasks, claims, sources)
    claimed = {path for found in claims.values() for path in found} | untouched
    claimed |= {path for path in chosen.values() if isinstance(path, str)}
    doubts = partial(_doubts, contents, sources, unreadable, claimed, provided)

    entries: dict[tuple[str, str], str | Finding] = {}
    for task in tasks:
        found = claims[task.id]
        for index, part in enumerate(task.parts):
            candidates = [path for path, owner in found.items() if owner in (None, index)]
            entry: str | Finding
            if contents.refusal:
                entry = _open(contents.refusal)
            elif (task.id, part) in chosen:
                entry = chosen[task.id, part]
            elif candidates or len(found) == 1:
                entry = _choose(candidates or list(found), sources, unreadable)
            else:
                entry = _missing(task, next(doubts(), None), bool(contents.files))
            entries[task.id, part] = entry
    files = contents.files | {path: text.encode() for path, text in sources.items()}
    return Work(files, sources, entries, doubts=doubts, untouched=untouched)


def renamed(
    contents: Contents, renames: Sequence[tuple[str, str | None]], chosen: Sequence[str]
) -> Contents:
    """Undoes a platform's renaming, except for the files that the teacher asks for by name."""
    kept = {old for old, _ in renames if old in chosen}
    names = {old: new for old, new in renames if old not in kept and new not in kept}

    def moved(found: dict[str, _Value]) -> dict[str, _Value]:
        result = {}
        for path, value in found.items():
            top, slash, rest = path.partition("/")
            if (new := names.get(top, top)) is not None:
                result[new + slash + rest] = value
                if not slash and not is_source(path):
                    result.setdefault(path, value)  # The code may open its data by either name.
        return result

    return Contents(moved(contents.files), moved(contents.unreadable), contents.refusal)


def without_handout(contents: Contents) -> Contents:
    """Returns the files without a handout's tools, which would look like work for no task."""
    roots = [path.removesuffix(KEY_FILE) for path in contents.files if path.endswith(KEY_FILE)]
    folders = tuple(f"{root}{name}/" for root in roots for name in ("practice", "tasks", "reports"))

    def is_ours(path: str, data: bytes) -> bool:
        if is_source(path):
            return language_of(path).kit.is_tool(posixpath.basename(path), data)
        return path.startswith(folders)

    files = {path: data for path, data in contents.files.items() if not is_ours(path, data)}
    return replace(contents, files=files)


def _chosen(
    choices: Sequence[tuple[str, str]],
    tasks: Sequence[Wanted],
    claims: dict[str, Claims],
    sources: dict[str, str],
) -> dict[tuple[str, str], str | Finding]:
    chosen: dict[tuple[str, str], str | Finding] = {}
    for target, name in sorted(choices, key=lambda choice: len(choice[0])):
        ending = "/" + name.replace("\\", "/").casefold()
        found = [path for path in sources if f"/{path}".casefold().endswith(ending)]
        found = [name] if name in sources else found
        entry = (
            found[0]
            if len(found) == 1
            else _open(because(Cause.SEVERAL_FILES, "no_choice", file=name))
        )
        meant = list(tasks)
        if not target and len(tasks) > 1:
            meant = [task for task in tasks if entry in claims[task.id]]
            if not meant:  # Nothing tells its task, so no task that lacks a clear file is final.
                meant = [task for task in tasks if len(claims[task.id]) != 1]
                if len(meant) != 1:
                    meant = meant or list(tasks)
                    entry = _open(because(Cause.SEVERAL_FILES, "no_choice_task", file=name))
        for task in meant:
            parts = (part for part in task.parts if target in ("", task.id, f"{task.id}.{part}"))
            chosen |= {(task.id, part): entry for part in parts}
    return chosen


def _decode_sources(
    files: dict[str, bytes], unreadable: dict[str, Reason]
) -> Iterator[tuple[str, str]]:
    for path, data in files.items():
        if not is_source(path):
            continue
        if len(data) > MAX_SOURCE:
            unreadable[path] = because(
                Cause.UNREADABLE_FILE, "source_too_large", file=path, size=MAX_SOURCE >> 20
            )
        elif (text := decode(data)) is None:
            unreadable[path] = because(Cause.UNREADABLE_FILE, "not_text", file=path)
        else:
            yield path, text


def _choose(
    candidates: list[str], sources: dict[str, str], unreadable: dict[str, Reason]
) -> str | Finding:
    for path in candidates:
        if path in unreadable:
            return _open(unreadable[path])
    if len(candidates) > 1:
        candidates = [p for p in candidates if not is_helper(p, candidates, sources)] or candidates
    if len({sources[path].strip() for path in candidates}) > 1:
        return _open(because(Cause.SEVERAL_FILES, "ambiguous", files=", ".join(candidates)))
    return min(candidates, key=len)


def _doubts(
    contents: Contents,
    sources: dict[str, str],
    unreadable: dict[str, Reason],
    claimed: set[str],
    provided: frozenset[str],
) -> Iterator[Reason]:
    yield from (cause for path, cause in unreadable.items() if path not in claimed)
    for path, data in contents.files.items():
        if path in claimed or posixpath.basename(path) in provided or not data.strip():
            continue
        if path == f"{PASTED}.txt":
            yield because(Cause.PASTED, "pasted_text")
        elif path in sources:
            # Files that only use each other, or a lone header, may still be the work.
            can_serve = language_of(path).has_calls or any(
                not language_of(p).has_calls for p in claimed
            )
            if not (can_serve and is_helper(path, set(sources), sources)):
                yield because(Cause.STRAY_CODE, "unmatched_source", file=path)
        elif data.startswith((b"%PDF", b"Rar!")) or (text := decode(data[:MAX_SOURCE])) is None:
            yield because(Cause.UNREADABLE_FILE, "unsupported_file", file=path)
        elif _LOOKS_LIKE_CODE.search(text) and stem_of(path).lower() != "readme":
            yield because(Cause.STRAY_CODE, "unmatched_source", file=path)


def _missing(task: Wanted, doubt: Reason | None, has_files: bool) -> Finding:
    if doubt:
        return _open(
            because(doubt.cause, "missing_but", task=task.id, doubt=doubt, file=doubt.file)
        )
    reason = because(Cause.NO_WORK, "no_file" if has_files else "nothing", task=task.id)
    return Finding(Verdict.MISSING, reason)


def _open(reason: Reason) -> Finding:
    return Finding(Verdict.NOT_GRADED, reason)


def _is_untouched(path: str, source: str, starters: Collection[bytes]) -> bool:
    """Returns whether a file is a starter of the teacher's, or holds only unwritten functions."""
    texts = (each.decode(errors="replace") for each in starters)
    is_starter = any(filled_lines(source) == filled_lines(text) for text in texts)
    return is_starter or language_of(path).reader.is_unwritten(source)
