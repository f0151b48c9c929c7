"""The usual ways into a program that solves a text puzzle, likeliest first."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from grader.execution.model import WHOLE_PROGRAM
from grader.key.model import Case
from grader.kinds.puzzle.feeding import Form, Shape, is_integer
from grader.kinds.puzzle.names import (
    SHARED_NAMES,
    is_puzzles_own,
    names_of,
    offers_parts,
    part_named,
)
from grader.kinds.trial import Solution
from grader.languages.imports import uses
from grader.languages.protocol import Reader, Routine
from grader.languages.registry import is_source
from grader.text import spelling

_EXAMPLE = re.compile(r"test|example|sample|beispiel|bsp|demo|small", re.IGNORECASE)
_PART_SWITCH = re.compile(
    r"part|teil|star(?!t)|stern|first|erst|second|zweit|^p[12]?$", re.IGNORECASE
)
_PREPARING = re.compile(r"read|load|pars|init|set_?up|input|les|lies|lade", re.IGNORECASE)
_PART_CONSTANTS = ("PART", "TEIL")
_ENDS_AT_BLANK = ("input", "isEmpty", "isBlank")
_MOST_ROUTINES = 6
_LONGEST_LABEL = 60


class Shapes:
    def __init__(self, solution: Solution, examples: Sequence[Case]) -> None:
        self._solution, self._task = solution, solution.task
        self._provided = tuple(self._task.files)
        self._forms = [Form.LINES, Form.WHOLE_LINES, Form.GRID, Form.PATH]
        if all(is_integer(word) for case in examples for word in case.text.split()):
            self._forms[1:1] = [Form.NUMBERS, Form.WORDS]

    def has_stated(self, index: int) -> bool:
        """Returns whether the code may have a part's function, under the task's own name."""
        return self.defines(index) or spelling(self._task.parts[index].function) in self._words

    def defines(self, index: int) -> bool:
        return spelling(self._task.parts[index].function) in self._defined

    def is_ordinary(self, index: int) -> bool:
        """Returns whether the code has a part's function, and that is not named as a puzzle's."""
        return self.defines(index) and not is_puzzles_own(self._task.parts[index].function)

    def named(self, index: int) -> Iterator[Shape]:
        """Yields the ways to call a function that has one of a part's usual names."""
        names = names_of(self._task, index)
        spelt, shape = set(map(spelling, names)), Shape(names, untouched=self._provided)
        routines = [each for each in self._routines if spelling(each.name) in spelt]
        if routines and not any(map(self._needs_argument, routines)):
            yield from self._feeds(shape._replace(form=Form.NOTHING))
            yield from self._after_others(shape._replace(form=Form.NOTHING), index)
        elif self.is_ordinary(index):
            yield shape
        elif self.has_stated(index) or not self._defined.isdisjoint(spelt):
            yield from self._in_each_form(shape)

    def whole(self, index: int) -> Iterator[Shape]:
        """Yields the ways to run the program from its start."""
        whole = Shape((WHOLE_PROGRAM,), Form.PATH, untouched=self._provided)
        yield from self._feeds(whole)
        yield whole._replace(form=Form.NOTHING)
        yield whole._replace(form=Form.TEXT, newline=False)
        if "" in self._strings or not self._identifiers.isdisjoint(_ENDS_AT_BLANK):
            yield whole._replace(form=Form.NOTHING, blank_line=True)
        if len(self._task.parts) > 1:
            yield whole._replace(switch=str(index + 1))
            yield whole._replace(form=Form.NOTHING, switch=str(index + 1))

    def others(self, index: int, has_run: bool) -> Iterator[list[Shape]]:
        """Yields the ways to call each routine with which its author may have run a part.

        `has_run` says that the whole program has shown what the routines that it calls can do.
        """
        for routine in self._starts(index, has_run)[:_MOST_ROUTINES]:
            shape = Shape((routine.name,) * 2, constructs=routine.name == routine.owner)
            parameters = routine.parameters
            has_switch = bool(parameters and _PART_SWITCH.search(parameters[-1]))
            for switch in _switches(parameters[-1], index) if has_switch else (None,):
                shape = shape._replace(switch=switch)
                if len(parameters) > has_switch or self._needs_argument_to_start(routine):
                    yield list(self._in_each_form(shape))
                if routine.required <= has_switch:
                    yield list(self._feeds(shape._replace(form=Form.NOTHING)))

    def has_code_for(self, index: int) -> bool:
        """Returns whether a name speaks of the part. One as short as `p2` is mostly a point."""
        names = (name for name in self._identifiers if len(name) > 2)
        return any(part_named(name) == {index} or name in _PART_CONSTANTS for name in names)

    def has_words_for(self, index: int, printed: str) -> bool:
        """Returns whether the code asks which part is wanted, or has a label that it left out."""
        texts = (each.strip() for each in self._strings if len(each) <= _LONGEST_LABEL)
        return any(
            offers_parts(text) or (part_named(text) == {index} and text not in printed)
            for text in texts
        )

    @property
    def is_blank(self) -> bool:
        return not self._identifiers

    @cached_property
    def own_data(self) -> list[str]:
        """The student's files that are not source, as the program would name them."""
        program = self._solution.program
        files = (path for path in program.files if not is_source(path))
        folder = posixpath.dirname(program.entry)
        names = (posixpath.relpath(f"/{path}", f"/{folder}") for path in files)
        return sorted(name for name in names if name not in self._provided)

    def _starts(self, index: int, has_run: bool) -> list[Routine]:
        """Returns the routines that are named for the part or for all, and those nobody calls."""
        usual = {spelling(n) for i in range(len(self._task.parts)) for n in names_of(self._task, i)}
        ranked = []
        for each in self._routines:
            named, name = part_named(each.name), spelling(each.name)
            is_whole = name == "main" and not self._solution.language.runs_top_level
            callers = (other.calls for other in self._routines if other is not each)
            is_called = any(each.name in names for names in (self._at_top_level, *callers))
            is_shared = name in SHARED_NAMES and not (has_run and is_called)
            if name in usual or is_whole or each.required > 2 or named - {index}:
                continue
            if named or is_shared or (each.is_public and not is_called):
                ranked.append((not named, not is_shared, each.first_line, each))
        return [each for *_, each in sorted(ranked) if not _EXAMPLE.match(each.name)]

    def _after_others(self, shape: Shape, index: int) -> Iterator[Shape]:
        """Yields the shape with what may have to be called first: earlier parts, or a reader."""
        parts = tuple(names_of(self._task, each) for each in range(index))
        earlier = tuple((names, Form.NOTHING) for names in parts if self._has_any(names))
        if earlier:
            yield shape._replace(earlier=earlier)
        readers = (e for e in self._routines if _PREPARING.match(e.name) and e.required < 2)
        for reader in list(readers)[:2]:
            for form in (Form.PATH, Form.TEXT, Form.LINES) if reader.required else (Form.NOTHING,):
                for between in dict.fromkeys(((), earlier)):
                    yield shape._replace(earlier=(((reader.name,), form), *between))

    def _in_each_form(self, shape: Shape) -> Iterator[Shape]:
        yield from self._feeds(shape)
        yield from (shape._replace(form=form, untouched=self._provided) for form in self._forms)

    def _feeds(self, shape: Shape) -> Iterator[Shape]:
        """Yields the shape with every file as the input, then sparing examples, then all own."""
        spared = {(), tuple(filter(_EXAMPLE.search, self.own_data)), tuple(self.own_data)}
        for files in sorted(spared, key=len):
            yield shape._replace(untouched=(*self._provided, *files))

    def _needs_argument(self, routine: Routine) -> bool:
        return bool(routine.parameters) or self._needs_argument_to_start(routine)

    def _needs_argument_to_start(self, routine: Routine) -> bool:
        """Returns whether a method's object cannot be made without an argument."""
        names = (routine.owner, "__init__")
        makers = [e for e in self._routines if e.owner == routine.owner and e.name in names]
        return bool(makers) and all(each.required for each in makers)

    def _has_any(self, names: tuple[str, ...]) -> bool:
        return not self._defined.isdisjoint(map(spelling, names))

    @property
    def _reader(self) -> Reader:
        return self._solution.language.reader

    @cached_property
    def _routines(self) -> list[Routine]:
        return self._reader.routines(self._solution.source)

    @cached_property
    def _identifiers(self) -> set[str]:
        return self._reader.identifiers(self._solution.source)

    @cached_property
    def _strings(self) -> set[str]:
        return self._reader.strings(self._solution.source)

    @cached_property
    def _words(self) -> set[str]:
        return set(map(spelling, self._identifiers))

    @cached_property
    def _at_top_level(self) -> set[str]:
        """The names that stand outside all routines, where such statements run."""
        inside = {n for each in self._routines for n in range(each.first_line, each.last_line + 1)}
        lines = enumerate(self._solution.source.split("\n"), 1)
        outside = "\n".join(line for number, line in lines if number not in inside)
        return (
            self._reader.identifiers(outside) if self._solution.language.runs_top_level else set()
        )

    @cached_property
    def _defined(self) -> set[str]:
        """The entry's functions, and those that it may import or inherit from other files."""
        entry, sources = self._solution.program.entry, self._solution.sources
        used = (text for path, text in sources.items() if uses(entry, path, sources))
        routines = (*self._routines, *(e for text in used for e in self._reader.routines(text)))
        offered = (name for _, name in self._reader.functions(self._solution.source))
        return set(map(spelling, (*offered, *(each.name for each in routines))))


def _switches(parameter: str, index: int) -> tuple[int, bool]:
    """Returns the arguments that may choose a part: its number, or a yes or no."""
    is_for_first = part_named(parameter) == {0} or bool(re.search("(?i)first|erst", parameter))
    return index + 1, (index == 0) == is_for_first
