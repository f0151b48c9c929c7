"""Finds which of a student's files answers which part. It never guesses between two."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from grader.intake.pasted import PASTED_CODE, PASTED_TEXT
from grader.intake.starters import is_untouched
from grader.intake.submission import Contents
from grader.java_text import java_code, java_types
from grader.text import decode, name_key
from grader.wording import Message, message

MAX_SOURCE = 1 << 20
_SOURCE = re.compile(r"(?P<stem>.*?)(?P<suffix>\.py|\.java)((?P=suffix)|\.txt)?", re.I | re.S)
_DOWNLOAD_SUFFIX = re.compile(r"(\s*\(\d+\)|-\d{1,2}|\s\d|[\s_-]+(copy|kopie)(\s\d+)?)$", re.I)
_MAIN_NAMES = ("main", "solution", "loesung", "lösung")
_LOOKS_LIKE_CODE = re.compile(
    r"\b(def|class|void|function|int)\s+\w+\s*[({:]|\bprint\w*\s*\(|\"cell_type\"|\{\\rtf"
)
_Value = TypeVar("_Value")


class Wanted(NamedTuple):
    """A task, as far as matching needs to know it."""

    id: str
    aliases: tuple[str, ...]
    parts: tuple[str, ...]
    functions: tuple[str, ...]
    provided: frozenset[str]
    starters: tuple[bytes, ...] = ()


@dataclass(frozen=True)
class Unmatched:
    cause: Message
    needs_review: bool


@dataclass(frozen=True)
class Work:
    files: dict[str, bytes]
    """All files. Sources are in UTF-8 with LF line ends."""
    sources: dict[str, str]
    entries: dict[tuple[str, str], str | Unmatched]
    """For each task and part, the file to load."""
    doubts: Callable[[], Iterator[Message]]
    """Files that belong to no task, and might hold work that seems to be missing."""
    untouched: frozenset[str]
    """Sources that are as a handout had them."""


def match(
    contents: Contents,
    tasks: Sequence[Wanted],
    others: Sequence[Wanted] = (),
    choices: Sequence[tuple[str, str]] = (),
) -> Work:
    """`others` are tasks that are not graded now. `choices` are those of a `Submission`."""
    unreadable = dict(contents.unreadable)
    sources = dict(_decode_sources(contents.files, unreadable))
    paths = sorted({*sources, *unreadable})
    provided = frozenset().union(*(task.provided for task in tasks))
    every = (*tasks, *others)
    starters = [starter for task in tasks for starter in task.starters]
    untouched = frozenset(path for path in sources if is_untouched(path, sources[path], starters))
    # A starter counts only where nothing else does, and one is as good as another.
    claims: dict[str, dict[str, int | None]] = {task.id: {} for task in every}
    for some in filter(
        None, ([path for path in paths if path not in untouched], sorted(untouched))
    ):
        for name, found in _all_claims(some, sources, tasks, every).items():
            first = sorted(found, key=lambda path: not path.endswith(".py"))[:1]
            claims[name] = claims[name] or (dict.fromkeys(first) if some[0] in untouched else found)
    chosen = _chosen(choices, tasks, claims, sources)
    claimed = {path for found in claims.values() for path in found} | untouched
    claimed |= {path for path in chosen.values() if isinstance(path, str)}
    doubts = partial(_doubts, contents, sources, unreadable, claimed, provided)

    entries: dict[tuple[str, str], str | Unmatched] = {}
    for task in tasks:
        found = claims[task.id]
        for index, part in enumerate(task.parts):
            candidates = [path for path, owner in found.items() if owner in (None, index)]
            entry: str | Unmatched
            if contents.refusal:
                entry = Unmatched(contents.refusal, True)
            elif (task.id, part) in chosen:
                entry = chosen[task.id, part]
            elif candidates or len(found) == 1:
                entry = _choose(candidates or list(found), sources, unreadable)
            else:
                entry = _missing(task, next(doubts(), None), bool(contents.files))
            entries[task.id, part] = entry
    files = contents.files | {path: text.encode() for path, text in sources.items()}
    return Work(files, sources, entries, doubts, untouched)


def _all_claims(
    paths: list[str], sources: dict[str, str], tasks: Sequence[Wanted], every: Sequence[Wanted]
) -> dict[str, dict[str, int | None]]:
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
                if not slash and not _SOURCE.fullmatch(path):
                    result.setdefault(path, value)  # The code may open its data by either name.
        return result

    return Contents(moved(contents.files), moved(contents.unreadable), contents.refusal)


def _chosen(
    choices: Sequence[tuple[str, str]],
    tasks: Sequence[Wanted],
    claims: dict[str, dict[str, int | None]],
    sources: dict[str, str],
) -> dict[tuple[str, str], str | Unmatched]:
    chosen: dict[tuple[str, str], str | Unmatched] = {}
    for target, name in sorted(choices, key=lambda choice: len(choice[0])):
        ending = "/" + name.replace("\\", "/").casefold()
        found = [path for path in sources if f"/{path}".casefold().endswith(ending)]
        found = [name] if name in sources else found
        entry = found[0] if len(found) == 1 else Unmatched(message("no_choice", file=name), True)
        meant = list(tasks)
        if not target and len(tasks) > 1:
            meant = [task for task in tasks if entry in claims[task.id]]
            if not meant:  # Nothing tells its task, so no task that lacks a clear file is final.
                meant = [task for task in tasks if len(claims[task.id]) != 1]
                if len(meant) != 1:
                    meant = meant or list(tasks)
                    entry = Unmatched(message("no_choice_task", file=name), True)
        for task in meant:
            parts = (part for part in task.parts if target in ("", task.id, f"{task.id}.{part}"))
            chosen |= {(task.id, part): entry for part in parts}
    return chosen


def _pasted(sources: dict[str, str], task: Wanted, is_only_task: bool) -> Iterator[str]:
    for path in PASTED_CODE:
        words = set(re.findall(r"\w+", sources.get(path, "")))
        if words and (is_only_task or not words.isdisjoint(task.functions)):
            yield path


def _decode_sources(
    files: dict[str, bytes], unreadable: dict[str, Message]
) -> Iterator[tuple[str, str]]:
    for path, data in files.items():
        if not _SOURCE.fullmatch(path):
            continue
        if len(data) > MAX_SOURCE:
            unreadable[path] = message("source_too_large", file=path, size=MAX_SOURCE >> 20)
        elif (text := decode(data)) is None:
            unreadable[path] = message("not_text", file=path)
        else:
            yield path, text


def _claims(
    paths: list[str],
    sources: dict[str, str],
    task: Wanted,
    provided: frozenset[str],
    taken: set[str],
) -> dict[str, int | None]:
    """The files that are named for a task, each with its part, or None if it is for all parts."""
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
    by_name: dict[str, int | None] = {}
    by_folder: dict[str, int | None] = {}
    for path in paths:
        *folders, file = path.split("/")
        if not (source := _SOURCE.fullmatch(file)):
            continue
        stem = source["stem"]
        keys = [name_key(stem), name_key(_DOWNLOAD_SUFFIX.sub("", stem))]
        if source["suffix"].lower() == ".java":  # There the class's name is the one that counts.
            keys += map(name_key, _declared(path, sources))
        if named := next((key for key in keys if key in taken), None):
            by_name |= {path: None} if named in whole else {}
        elif key := next((key for key in keys if key in by_part), None):
            by_name[path] = by_part[key]
        elif file not in provided and file != "__init__.py":
            homes = {name_key(folder.removesuffix(".zip")) for folder in folders}
            if not homes.isdisjoint(whole):
                by_folder[path] = by_label.get(keys[0])
    return by_name or by_folder


def _choose(
    candidates: list[str], sources: dict[str, str], unreadable: dict[str, Message]
) -> str | Unmatched:
    for path in candidates:
        if path in unreadable:
            return Unmatched(unreadable[path], True)
    if len(candidates) > 1:
        candidates = [p for p in candidates if not _is_helper(p, candidates, sources)] or candidates
    if len({sources[path].strip() for path in candidates}) > 1:
        return Unmatched(message("ambiguous", files=", ".join(candidates)), True)
    return min(candidates, key=len)


def _main_files(sources: dict[str, str], task: Wanted) -> Iterator[str]:
    """With only one task, `Main.java` can be meant for no other."""
    spelt = "|".join(
        "_?".join(map(re.escape, name.split("_")))
        for name in (each or "main" for each in task.functions)
    )
    method = re.compile(rf"\b({spelt})\s*\([^()]*\)[\w\s,]*\{{", re.IGNORECASE)
    for path, text in sources.items():
        if name_key(_DOWNLOAD_SUFFIX.sub("", _stem(path))) in _MAIN_NAMES or (
            _declared(path, sources) and method.search(java_code(text))
        ):
            yield path


def _declared(path: str, sources: dict[str, str]) -> list[str]:
    return _java_types(sources.get(path, "")) if ".java" in path.lower() else []


@lru_cache(maxsize=256)
def _java_types(source: str) -> list[str]:
    return java_types(java_code(source))


def _is_helper(path: str, users: Sequence[str] | set[str], sources: dict[str, str]) -> bool:
    """Whether another file uses it. Another version of the same file does not count."""
    if types := set(_declared(path, sources)):
        others = (user for user in users if types.isdisjoint(_declared(user, sources) or types))
        is_template = any(re.fullmatch(r"(?i)aoc_?\d{4}", name) for name in types)
        use = re.compile(rf"\b({'|'.join(types)})\b")
        return is_template or any(use.search(java_code(sources[user])) for user in others)
    name = re.escape(_stem(path))
    use = re.compile(rf"^[ \t]*(from|import)\s[^#\n]*\b{name}\b", re.MULTILINE)
    return any(_stem(user) != _stem(path) and use.search(sources.get(user, "")) for user in users)


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]


def _doubts(
    contents: Contents,
    sources: dict[str, str],
    unreadable: dict[str, Message],
    claimed: set[str],
    provided: frozenset[str],
) -> Iterator[Message]:
    yield from (cause for path, cause in unreadable.items() if path not in claimed)
    for path, data in contents.files.items():
        if path in claimed or posixpath.basename(path) in provided or not data.strip():
            continue
        if path == PASTED_TEXT:
            yield message("pasted_text")
        elif path in sources:
            if not _is_helper(path, set(sources), sources):
                yield message("unmatched_source", file=path)
        elif data.startswith((b"%PDF", b"Rar!")) or (text := decode(data[:MAX_SOURCE])) is None:
            yield message("unsupported_file", file=path)
        elif _LOOKS_LIKE_CODE.search(text) and _stem(path).lower() != "readme":
            yield message("unmatched_source", file=path)


def _missing(task: Wanted, doubt: Message | None, has_files: bool) -> Unmatched:
    if doubt:
        return Unmatched(message("missing_but", task=task.id, doubt=doubt), True)
    return Unmatched(message("no_file" if has_files else "nothing", task=task.id), False)
