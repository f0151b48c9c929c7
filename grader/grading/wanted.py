"""A task, as far as finding its files needs to know it."""

from functools import lru_cache
from typing import NamedTuple

from grader.key.model import Task
from grader.key.sessions import suite_of
from grader.kinds.registry import kind_of
from grader.languages.registry import language_of


class Wanted(NamedTuple):
    id: str
    aliases: tuple[str, ...]
    parts: tuple[str, ...]
    functions: tuple[tuple[str, ...], ...] = ()
    """For each part, the names that its function or class may have. A program has none."""
    any_shape: frozenset[int] = frozenset()
    """The parts that a file may answer without having such a function."""
    provided: frozenset[str] = frozenset()
    starters: tuple[str, ...] = ()
    neighbours: tuple[str, ...] = ()
    """The other files that its tests may use, without their endings."""
    of_tests: frozenset[str] = frozenset()
    """The parts that grade the student's own tests."""

    def names_for(self, part: int) -> tuple[str, ...]:
        return self.functions[part] if self.functions else ()

    def needs_function(self, part: int) -> bool:
        return bool(self.names_for(part)) and part not in self.any_shape


@lru_cache(maxsize=256)
def wanted(task: Task) -> Wanted:
    kinds = [(part, kind_of(task, part)) for part in task.parts]
    texts = (n for n, (part, kind) in enumerate(kinds) if kind.answers_texts(part))
    landmarks = tuple(dict.fromkeys(name for part in task.parts for name in part.landmarks))
    return Wanted(
        id=task.id,
        aliases=task.aliases,
        parts=tuple(part.id for part in task.parts),
        functions=tuple(
            tuple(filter(None, kind.names(task, part))) if kind.has_inputs else landmarks
            for part, kind in kinds
        ),
        any_shape=frozenset(texts if task.reads_programs else ()),
        provided=frozenset(task.files),
        starters=tuple(_source(*each) for each in task.starters.items()),
        neighbours=suite.neighbours if (suite := suite_of(task)) else (),
        of_tests=frozenset(part.id for part, kind in kinds if kind.wants_tests),
    )


def _source(name: str, data: bytes) -> str:
    cells = language_of(name).from_notebook(name, data)
    return cells if isinstance(cells, str) else data.decode(errors="replace")
