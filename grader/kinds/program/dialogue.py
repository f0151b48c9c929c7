"""Tells a program's messages from its prompts, and compares the messages with the reference's.

Each line gets its role once, without trying out readings, so the time is linear.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from grader.kinds.output import as_seen, same_text, tidy
from grader.kinds.program.habits import Habits, Tally
from grader.kinds.program.screen import (
    Screen,
    Turn,
    asks,
    has_words,
    numbers_in,
    screens_of,
    shape,
)
from grader.kinds.program.script import Role, Script
from grader.values.compare import Comparison

_BETWEEN_SENTENCES = re.compile(
    r"(?<=[.!,;:])\s+(?=[^\s\d])|(?<=\S)\s+(?=[A-ZÄÖÜ>(\[]|- )|(?<=[^\sA-ZÄÖÜ])(?=[A-ZÄÖÜ])"
)
_MAX_SENTENCES = 8
_Line = tuple[str, Role]


class Heard(NamedTuple):
    messages: str
    """The program's output without its prompts."""
    is_right: bool | None
    """None if that hangs on a line that may be a prompt or a message."""


class Dialogue:
    """One case, with what other cases tell of the reference and of the program."""

    def __init__(
        self, script: Script, others: Sequence[Script], tallies: Callable[[], Sequence[Tally]]
    ) -> None:
        """Takes `tallies` for the program's other runs, which are made only if a line needs it."""
        self.script, self.others, self.tallies = script, others, tallies
        self.possible = script.possible_prompts(others)
        self.lenient = {script.expected[n]: role for n, role in self.possible.items()}

    def hear(self, printed: str, comparison: Comparison) -> Heard:
        expected = self.script.expected
        printed = as_seen(printed, "\n".join(self.script.counts))
        unclear, wrong = [], []
        for screen in screens_of(printed):
            lines = list(_Roles(self, screen))
            for dropped in ({Role.PROMPT}, {Role.PROMPT, Role.UNCLEAR}):
                needed = [e for n, e in enumerate(expected) if self.possible.get(n) not in dropped]
                for wanted in [expected] if needed == expected else [expected, needed]:
                    messages = _messages(lines, dropped, wanted, comparison)
                    if not same_text(tidy("\n".join(wanted)), messages, comparison):
                        wrong.append(messages)
                    elif Role.UNCLEAR in dropped or self._swaps_prompts(screen):
                        unclear.append(messages)
                    else:
                        return Heard(messages, is_right=True)
        return Heard((wrong or unclear)[0], is_right=None if unclear else False)

    def is_message(self, line: str) -> bool:
        """Returns whether the reference says such a line, for this input or another."""
        forms = self.script.typed.forms(line)
        return any(not forms.isdisjoint(each.messages) for each in (self.script, *self.others))

    def comes_before_reads(self, line: str) -> bool:
        return any(line in each.before_reads for each in (self.script, *self.others))

    def _swaps_prompts(self, screen: Screen) -> bool:
        """Returns whether it mixes up prompts by which the reference tells something."""
        script, everyone = self.script, (self.script, *self.others)
        theirs, ours = (
            [script.typed.wording(turn.lines[turn.last]) for turn in turns if turn.last >= 0]
            for turns in (screen.turns, script.turns)
        )
        opening = set(map(script.typed.wording, script.opening))

        def tells(form: str) -> bool:
            return form not in opening and len({each.prompt_counts[form] for each in everyone}) > 1

        pairs = zip(theirs, ours, strict=True) if len(theirs) == len(ours) else ()
        return any(a != b and tells(a) and tells(b) for a, b in pairs)


class _Roles:
    """The lines of one screen, each with its role."""

    def __init__(self, dialogue: Dialogue, screen: Screen) -> None:
        self._dialogue, self._script, self._screen = dialogue, dialogue.script, screen
        self._opening = set(screen.turns[0].lines if screen.turns else ())

    def __iter__(self) -> Iterator[_Line]:
        for number, turn in enumerate(self._screen.turns):
            yield from self._in_turn(turn, is_first=number == 0)
        yield from ((line, Role.MESSAGE) for line in self._screen.end)

    def _in_turn(self, turn: Turn, is_first: bool) -> Iterator[_Line]:
        last = turn.last
        known = [self._by_reference(e, n == last, is_first) for n, e in enumerate(turn.lines)]
        said = [place for place, role in enumerate(known) if role is Role.MESSAGE]
        for place, (line, role) in enumerate(zip(turn.lines, known, strict=True)):
            is_banner = is_first and self._script.typed.lines and not (said and place > said[0])
            if role is None and said and place < said[-1] and not is_banner:
                role = Role.MESSAGE  # A prompt reaches down to its read.
            elif role is None and place == last:
                yield from self._asking(line, turn, is_first)
                continue
            elif role is None:
                role = Role.PROMPT if is_banner or not line else self._by_habit(line, turn)
            yield line, role

    def _by_reference(self, line: str, is_last: bool, is_first: bool) -> Role | None:
        """Returns a line's role if the reference shows such a line."""
        if not line:
            return None
        if line in self._script.prompts or line in self._dialogue.lenient:
            return self._dialogue.lenient.get(line, Role.PROMPT)
        if not self._dialogue.is_message(line):
            return None
        # "Names:" may head the reference's result and be a prompt too, and so may a row of dashes.
        is_rule = is_first and not any(map(str.isalnum, line))
        may_ask = (is_first or is_last) and asks(line)
        if (is_rule or may_ask) and not self._dialogue.comes_before_reads(line):
            return Role.PROMPT
        return Role.MESSAGE

    def _asking(self, line: str, turn: Turn, is_first: bool) -> Iterator[_Line]:
        """Yields the line before a read, in two if a message stands at its start."""
        if (turn.is_open or asks(line)) and (message := self._message_in(line)):
            yield message
        elif is_first or asks(line) or (turn.is_open and self._prompts_each_read):
            yield line, Role.PROMPT
        else:
            role = self._by_habit(line, turn)
            may_ask = turn.is_open or self._prompts_each_read or not self._script.has_screen
            yield line, Role.UNCLEAR if role is Role.MESSAGE and may_ask else role

    def _message_in(self, line: str) -> _Line | None:
        """Returns the reference's message with which a prompt begins, as in "Too low. Again:"."""
        gaps = islice(_BETWEEN_SENTENCES.finditer(line), _MAX_SENTENCES)
        whole = [line] if line.endswith((".", "!")) else []
        for start in reversed([*(line[: gap.start()] for gap in gaps), *whole]):
            for text in (start, start.rstrip(".!,;")) if has_words(start) else (start,):
                if self._dialogue.is_message(text):
                    # "Hello Ada, your age?" and "1. number:" may look like a message by chance.
                    is_own = self._script.typed.wording(text) != shape(text) or not has_words(text)
                    return text, Role.PROMPT if is_own else Role.MESSAGE
        return None

    def _by_habit(self, line: str, turn: Turn) -> Role:
        """Returns the role of a line that asks nothing: a prompt does not react to the input."""
        habits, forms = self._habits, self._script.typed.forms(line)
        if not has_words(line) and numbers_in(line) and line not in self._opening:
            return Role.MESSAGE
        if any(map(habits.shows_results, forms)):
            return Role.MESSAGE
        if habits.others:
            return Role.PROMPT if any(map(habits.is_regular, forms)) else Role.MESSAGE
        question = turn.lines[turn.last]
        if question == line:
            is_regular = self._prompts_each_read
        else:
            is_regular = habits.own.count(shape(line)) >= habits.own.count(shape(question))
        return Role.PROMPT if is_regular or line in self._opening else Role.UNCLEAR

    @cached_property
    def _habits(self) -> Habits:
        return Habits(Tally(self._screen, self._script), self._dialogue.tallies())

    @cached_property
    def _prompts_each_read(self) -> bool:
        lasts = (turn.lines[turn.last] for turn in self._screen.turns if turn.last >= 0)
        return (
            sum(not self._dialogue.is_message(line) for line in lasts) >= self._script.typed.lines
        )


def _messages(
    lines: Sequence[_Line], dropped: set[Role], expected: Sequence[str], comparison: Comparison
) -> str:
    """Returns the lines of other roles than `dropped`, and any of those that is expected there."""
    lacking = Counter(expected) - Counter(line for line, role in lines if role not in dropped)
    kept: list[str] = []
    for line, role in lines:
        if role not in dropped:
            kept.append(line)
        elif lacking[line] and (comparison.ignore_order or _is_at(expected, len(kept), line)):
            lacking[line] -= 1
            kept.append(line)
    return tidy("\n".join(kept))


def _is_at(lines: Sequence[str], index: int, line: str) -> bool:
    return index < len(lines) and lines[index] == line
