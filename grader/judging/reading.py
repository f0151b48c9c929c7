"""One fixed way to give a program its input and to take its answer."""

import json
from typing import Any, NamedTuple

from grader.execution.model import CASE_FILE, WHOLE_PROGRAM, Call, Feed, Outcome, Run, Stop
from grader.execution.printed import Item, Scanner, Selector, as_number
from grader.execution.reply import Reply
from grader.judging.key import Case
from grader.wording import Message, message

NO_ANSWER: Any = object()
# Printing is how such a program answers, so its debugging output is limited only by time.
_OUTPUT_LIMIT = 1024


class Shape(NamedTuple):
    """How a text reaches the program."""

    names: tuple[str, ...]
    """The function and its other names, or `(WHOLE_PROGRAM,)`."""
    form: str = "text"
    """What is passed: to a function as its argument, to a whole program as `argv[1]`."""
    newline: bool = True
    untouched: tuple[str, ...] = ()
    earlier: tuple[tuple[str, ...], ...] = ()
    """Functions to call first, because this one builds on what they leave."""

    @property
    def is_whole(self) -> bool:
        return self.names == (WHOLE_PROGRAM,)


class Reading(NamedTuple):
    shape: Shape | None = None
    """None is the plain call that the reference gets."""
    selector: Selector | None = None
    """Picks the answer from what is printed. None takes what is returned."""
    element: int | None = None
    """The answer's place in a returned pair."""
    known: frozenset[tuple[str, str]] = frozenset()
    """The surroundings of the values that the examples printed."""
    others: tuple[Case, ...] = ()
    """Cases of the other parts on which the program works in the same run."""
    later: frozenset[int] = frozenset()
    """Those of them that come after this part, by index."""
    later_size: int = 0
    """The longest input on which they are graded."""
    unseen: bool = False
    """Whether no example got as far as printing this answer."""
    called: tuple[str, int] | None = None

    def run(self, case: Case) -> Run:
        if (shape := self.shape) is None:
            return case.run
        text = self._fed(case)
        args = json.dumps(_arguments(text, shape.form))
        calls = tuple(Call(n[0], args, None, n[1:]) for n in (*shape.earlier, shape.names))
        limits = case.run.limits
        if self.others:
            # It gets what the other parts get for an input of this size, too.
            alike = [c for c in self.others if len(c.text) <= len(case.text)] or self.others[:1]
            limits = limits._replace(
                time=limits.time + max(other.run.limits.time for other in alike),
                memory=max(limits.memory, *(other.run.limits.memory for other in alike)),
            )
        if shape.is_whole:
            limits = limits._replace(output=max(limits.output, _OUTPUT_LIMIT))
        stoppable = shape.is_whole and self.selector and self.selector.position >= 0
        until = self.selector if stoppable else None
        return Run(calls, limits, case.run.shown, Feed(text, shape.untouched, until))

    def answer(self, case: Case, outcome: Outcome, reply: Reply | None) -> Any:
        if self.selector:
            if self._crashed_in_its_own_function(case, reply):
                return NO_ANSWER
            item = self.selector.pick(self.items(case, outcome))
            # Counting from the end means little if the end was never reached.
            cut_short = outcome.stop is not Stop.ENDED or (self.unseen and reply and reply.failure)
            if item is None or (cut_short and self.selector.position < 0 and not self.later):
                return NO_ANSWER
            return item.text if self.selector.style.words else as_number(item.text)
        if outcome.stop is not Stop.ENDED or reply is None or reply.failure:
            return NO_ANSWER
        if len(reply.values) != 1 + len(self.shape.earlier if self.shape else ()):
            return NO_ANSWER
        value = reply.values[-1]
        if self.element is not None and type(value) in (list, tuple) and len(value) > self.element:
            return value[self.element]
        return value

    def items(self, case: Case, outcome: Outcome) -> list[Item]:
        assert self.selector
        return Scanner(self.selector.style, case.text).items(outcome.lines)

    def describe(self) -> tuple[Message, ...]:
        """For the student's page. Everything in here comes from visible cases."""
        if (shape := self.shape) is None:
            return ()
        if shape.is_whole:
            sentences = [message("read_whole")]
        else:
            name, count = self.called or (shape.names[0], 1)
            sentences = [message(f"read_{shape.form if count else 'nothing'}", function=name[:60])]
        if not shape.newline:
            sentences.append(message("read_without_newline"))
        if shape.earlier:
            sentences.append(message("read_after_earlier"))
        if self.element is not None:
            sentences.append(message("read_element", number=self.element + 1))
        if selector := self.selector:
            sentences.append(_describe_selector(selector))
        return tuple(sentences)

    def _crashed_in_its_own_function(self, case: Case, reply: Reply | None) -> bool:
        """A whole program may answer, and then crash in another part's work."""
        is_own = self.shape is not None and self.shape.names[0] == case.run.calls[0].function
        return bool(is_own and reply and reply.failure and "SystemExit" not in reply.failure.kinds)

    def _fed(self, case: Case) -> str:
        return case.text if self.shape and self.shape.newline else case.text.removesuffix("\n")


def _arguments(text: str, form: str) -> list[Any]:
    match form:
        case "lines":
            return [text.splitlines()]
        case "whole_lines":
            return [text.splitlines(keepends=True)]
        case "grid":
            return [list(map(list, text.splitlines()))]
        case "numbers":
            return [[int(word) for word in text.split() if is_integer(word)]]
        case "path":
            return [CASE_FILE]
    return [text] if form == "text" else []


def is_integer(word: str) -> bool:
    return word.isascii() and word.removeprefix("-").isdigit() and len(word) < 1000


def _describe_selector(selector: Selector) -> Message:
    position = selector.position
    if position < 0:
        which = message("which_last" if position == -1 else "which_from_end", number=-position)
    else:
        which = message("which_first" if position == 0 else "which_number", number=position + 1)
    before, after = (selector.before or "").strip(), (selector.after or "").strip()
    if not before and not after:
        return message("read_printed" if selector.before is None else "read_bare", which=which)
    return message("read_printed_as", which=which, pattern=f"{before} … {after}".strip())
