"""The reference's side of a dialogue: which of its lines are messages, and which are prompts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property

from grader.kinds.program.screen import Turn, Typed, asks, is_request, lines_of, screen_of

_MENU_ITEM = re.compile(r"\s*[(\[]?\w ?[).:\]=-]\s*[^\W\d]")


class Role(Enum):
    MESSAGE = auto()
    PROMPT = auto()
    UNCLEAR = auto()


class Script:
    """What the reference showed for one input."""

    def __init__(self, typed: str, expected: str, printed: str | None) -> None:
        """Takes None for `printed` if the answer key holds only what is expected."""
        self.typed = Typed(typed)
        self.expected = lines_of(expected)
        self.counts = Counter(self.expected)
        self.has_screen = printed is not None
        self.turns, end = screen_of(printed or "")
        shown = Counter(line for turn in self.turns for line in turn.lines)
        self.prompts = shown - (self.counts - Counter(end))
        """The lines that it showed before a read, and that are not expected."""
        self.before_reads = set(shown)
        self.opening = set(self.turns[0].lines if self.turns else ())

    @cached_property
    def messages(self) -> set[str]:
        """The forms of the expected lines."""
        return {form for line in self.counts if line for form in self.typed.forms(line)}

    @cached_property
    def prompt_counts(self) -> Counter[str]:
        """How often it showed each wording of a prompt."""
        return Counter(self.typed.wording(line) for line in self.prompts.elements() if line)

    def possible_prompts(self, others: Sequence["Script"]) -> dict[int, Role]:
        """Returns the indices of the expected lines that are, or may be, printed prompts."""
        found: dict[int, Role] = {}
        start = 0
        for turn in self.turns:
            indices = {}
            for place, line in enumerate(turn.lines):
                if self.expected[start : start + 1] == [line]:
                    indices[place], start = start, start + 1
            if indices:
                found |= self._possible_in(turn, indices, others)
        return found

    def _possible_in(
        self, turn: Turn, indices: dict[int, int], others: Sequence["Script"]
    ) -> Iterator[tuple[int, Role]]:
        """Yields them from the read upwards, up to the first line that is a message."""
        has_prompt, is_menu = turn.last not in (*indices, -1), False
        blanks = []
        for place in reversed(indices):
            line = turn.lines[place]
            is_menu = is_menu or bool(_MENU_ITEM.match(line))
            if not line:
                blanks.append(indices[place])
                continue
            if not self._is_regular(line, others):
                break
            if is_request(line):
                role = Role.PROMPT
            elif is_menu or asks(line) or self._serves_as_prompt(line, place == turn.last):
                role = Role.UNCLEAR
            else:
                break
            has_prompt = True
            yield indices[place], role
        if has_prompt:
            yield from ((index, Role.PROMPT) for index in blanks)

    def _is_regular(self, line: str, others: Sequence["Script"]) -> bool:
        """Returns whether a line comes whatever is typed: at the start, or by a fixed rule."""
        if not all(line in other.counts for other in others):
            return False
        everyone = (self, *others)
        fixed = {each.counts[line] for each in everyone}
        per_read = {each.typed.lines - each.counts[line] for each in everyone}
        return line in self.opening or (bool(others) and 1 in (len(fixed), len(per_read)))

    def _serves_as_prompt(self, line: str, is_last: bool) -> bool:
        """Returns whether a line that asks nothing stands where only a prompt would."""
        comes_again = line in self.opening and self.counts[line] > 1
        return comes_again or (is_last and bool(self.opening) and not self.prompt_counts)
