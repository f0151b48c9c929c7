"""A submission's source files, and what each of them holds."""

import posixpath
import re
from collections.abc import Collection, Iterable

from grader.grading.names import is_named_test
from grader.grading.wanted import Wanted
from grader.intake.submission import Contents
from grader.languages.imports import uses
from grader.languages.registry import is_source, language_of
from grader.notebooks import is_notebook
from grader.reasons import Cause, Reason, because
from grader.text import decode, filled_lines, spelling

MAX_SOURCE = 1 << 20
_OWN_COPY = re.compile(
    r"(?i)(?<![^/])((copy.of|kopie.von).)+(?=[^/]+$)|-(copy|kopie)\d+(?=\.[^/]*$)"
)


class Handed:
    """Answers by a file's content. One that cannot be read might hold anything."""

    def __init__(self, contents: Contents, tasks: Collection[Wanted]) -> None:
        self.contents = contents
        self.unreadable = dict(contents.unreadable)
        self.sources: dict[str, str] = {}
        for path in filter(is_source, contents.files):
            self._read(path, contents.files[path])
        self.paths = sorted(filter(is_source, {*self.sources, *self.unreadable}))
        self._provided = frozenset().union(*(task.provided for task in tasks))
        self.neighbours = {name for task in tasks for name in task.neighbours}
        starters = [filled_lines(text) for task in tasks for text in task.starters]
        self.untouched = frozenset(
            path
            for path, text in self.sources.items()
            if filled_lines(text) in starters or language_of(path).reader.is_unwritten(text)
        )
        folders = [path.split("/")[:-1] for path in self.paths]
        self.wrapper = "".join(f"{name}/" for name in posixpath.commonprefix(folders))
        """The folders around all sources. Their names set no file apart from another."""

    def _read(self, path: str, data: bytes) -> None:
        if isinstance(cells := language_of(path).from_notebook(path, data), Reason):
            self.unreadable[path] = cells
        elif cells:
            self.sources[path] = cells
        elif len(data) > MAX_SOURCE:
            self.unreadable[path] = because(
                Cause.UNREADABLE_FILE, "source_too_large", file=path, size=MAX_SOURCE >> 20
            )
        elif (text := language_of(path).as_declared(data) or decode(data)) is None:
            self.unreadable[path] = because(Cause.UNREADABLE_FILE, "not_text", file=path)
        else:
            self.sources[path] = text

    def as_named(self, path: str) -> str:
        """Returns a path without what Colab and Jupyter add when a student takes a notebook."""
        return _OWN_COPY.sub("", path) if is_notebook(self.sources.get(path, "")) else path

    def is_provided(self, path: str) -> bool:
        return posixpath.basename(path) in self._provided

    def declared(self, path: str) -> list[str]:
        return language_of(path).reader.declared(self.sources.get(path, ""))

    def is_blank(self, path: str) -> bool:
        """Returns whether a file has nothing to run: only comments, or only declarations."""
        language, text = language_of(path), self.sources.get(path)
        if text is None:
            return False
        if language.runs_top_level or not language.has_calls:
            return not language.reader.identifiers(text)
        return not language.reader.routines(text)

    def only_tests(self, path: str, task: Wanted | None = None) -> bool:
        """Returns whether a file tests other code: by its content, or by its name and imports."""
        if path not in self.sources:
            return False
        if language_of(path).reader.is_test(self.sources[path]):
            return True
        is_named = is_named_test(path.removeprefix(self.wrapper), task)
        return is_named and not self.has_routines(path, but="test") and self.uses(path, self.paths)

    def has_routines(self, path: str, but: str = "main") -> bool:
        """Returns whether a file defines more than `main`, and what has `but` in its name."""
        routines = language_of(path).reader.routines(self.sources.get(path, ""))
        names = (each.name.casefold() for each in routines if each.name != each.owner)
        return any(name != "main" and but not in name for name in names)

    def defines(self, path: str, names: Iterable[str]) -> bool:
        """Returns whether a file itself has a function or class of such a name."""
        language, text = language_of(path), self.sources.get(path, "")
        plain = spelling(text)
        if not (wanted := {name for name in map(spelling, names) if name in plain}):
            return False
        routines = language.reader.routines(text)
        own = [each.name for each in routines if not (each.owner and language.runs_top_level)]
        return not wanted.isdisjoint(map(spelling, (*own, *(each.owner for each in routines))))

    def mentions(self, path: str, names: Iterable[str]) -> bool:
        found = language_of(path).reader.identifiers(self.sources.get(path, ""))
        return not set(map(spelling, names)).isdisjoint(map(spelling, found))

    def uses(self, user: str, paths: Iterable[str]) -> bool:
        """Returns whether a file imports or names any of the others."""
        others = (path for path in paths if path in self.sources)
        return user in self.sources and any(uses(user, path, self.sources) for path in others)

    def is_support(self, path: str) -> bool:
        return language_of(path).reader.is_support(path, self.sources.get(path, ""))

    def are_alike(self, first: str, second: str) -> bool:
        texts = [self.sources.get(path) for path in (first, second)]
        return None not in texts and filled_lines(texts[0] or "") == filled_lines(texts[1] or "")
