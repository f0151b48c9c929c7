"""Reads YAML into plain containers that remember their lines.

Scalars stay text, as typed, until the model knows what they are meant to be: `input: 007` is
text, `points: 0.1` an exact fraction, and `args: [007]` a number.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from grader.course.yaml_errors import syntax_cause
from grader.errors import CourseError, Problem
from grader.wording import Message, numeral, told

MAX_DEPTH = 50
MAX_VALUES = 200_000

_Parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAG_PREFIX = "tag:yaml.org,2002:"
_CONSTANTS = {
    spelling: value
    for word, value in {"": None, "~": None, "null": None, "true": True, "false": False}.items()
    for spelling in (word, word.title(), word.upper())
}
# The core schema of YAML 1.2, section 10.3.2.
_DECIMAL = re.compile(r"[-+]?[0-9]+")
_PREFIXED = re.compile(r"0o[0-7]+|0x[0-9a-fA-F]+")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")


class Unquoted(str):
    """A scalar without quotes, which may stand for a number, a truth value or null."""


class Mapping(dict[str, Any]):
    line: int
    lines: dict[str, int]


class Sequence(list[Any]):
    line: int
    lines: dict[int, int]


def parse(text: str, file: str, advice: Message) -> tuple[Any, list[Problem]]:
    """Returns the document, and the faults that did not stop us from reading it.

    `advice` says what to do if it is too large.
    """
    try:
        reader = _Reader(yaml.parse(text, _Parser), file, advice)
        return reader.document(), reader.problems
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise CourseError([Problem(file, line, syntax_cause(error))]) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        cause = told("yaml_character", code=f"{error.character:04X}")
        raise CourseError([Problem(file, line, cause)]) from None


def resolve(node: Any) -> Any:
    """Returns the value that a node stands for in YAML 1.2."""
    if isinstance(node, dict):
        return {resolve(key): resolve(item) for key, item in node.items()}
    if isinstance(node, list):
        return [resolve(item) for item in node]
    if not isinstance(node, Unquoted):
        return node
    if node in _CONSTANTS:
        return _CONSTANTS[node]
    if _DECIMAL.fullmatch(node):
        return int(node)
    if _PREFIXED.fullmatch(node):
        return int(node, 0)
    if _FLOAT.fullmatch(node):
        return float(node)
    return float(node.replace(".", "")) if _NOT_FINITE.fullmatch(node) else str(node)


class _Reader:
    def __init__(self, events: Iterator[Any], file: str, advice: Message) -> None:
        self.problems: list[Problem] = []
        self._events = events
        self._file = file
        self._advice = advice
        self._anchors: dict[str, list[Any]] = {}
        self._replay: list[Any] = []
        self._seen: list[Any] = []

    def document(self) -> Any:
        documents: list[Any] = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(self._next(), 0)
                if node != "" and documents:
                    raise self._fatal(event, told("yaml_second_document"))
                documents += [node] if node != "" else []
        return documents[0] if documents else None

    def _next(self) -> Any:
        """Returns the next event, with each alias replaced by the events of its anchor."""
        event = self._replay.pop() if self._replay else next(self._events)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._fatal(event, told("yaml_no_anchor", name=event.anchor))
            self._replay += reversed(self._anchors[event.anchor])
            return self._next()
        self._seen.append(event)
        if len(self._seen) > MAX_VALUES:
            raise self._fatal(
                event, told("yaml_too_many", limit=numeral(f"{MAX_VALUES:,}"), advice=self._advice)
            )
        return event

    def _node(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self._fatal(event, told("yaml_too_deep", limit=MAX_DEPTH, advice=self._advice))
        if event.tag not in (None, "!", _TAG_PREFIX + "str"):
            tag = event.tag.replace(_TAG_PREFIX, "!!")
            self._report(event, told("yaml_tag", tag=tag))
        start, replayed = len(self._seen) - 1, bool(self._replay)
        node: Any
        if isinstance(event, yaml.SequenceStartEvent):
            node = self._sequence(event, depth + 1)
        elif isinstance(event, yaml.MappingStartEvent):
            node = self._mapping(event, depth + 1)
        else:
            node = event.value if event.style or event.tag else Unquoted(event.value)
        if event.anchor and not replayed:
            self._anchors[event.anchor] = self._seen[start:]
        return node

    def _sequence(self, start: Any, depth: int) -> Sequence:
        node = Sequence()
        node.line, node.lines = _line(start), {}
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            node.lines[len(node)] = _line(event)
            node.append(self._node(event, depth))
        return node

    def _mapping(self, start: Any, depth: int) -> Mapping:
        node = Mapping()
        node.line, node.lines = _line(start), {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key, item = self._node(event, depth), self._node(self._next(), depth)
            if not isinstance(key, str):
                self._report(event, told("yaml_odd_key"))
            elif key == "<<" and isinstance(key, Unquoted):
                self._merge(node, item, event)
            elif key in node.lines:
                self._report(event, told("yaml_repeated", name=key, line=node.lines[key]))
            else:
                node[key], node.lines[key] = item, _line(event)
        return node

    def _merge(self, node: Mapping, sources: Any, event: Any) -> None:
        for source in sources if isinstance(sources, list) else [sources]:
            if isinstance(source, dict):
                node.update({key: item for key, item in source.items() if key not in node})
            else:
                self._report(event, told("yaml_merge"))

    def _report(self, event: Any, cause: str) -> None:
        self.problems.append(Problem(self._file, _line(event), cause))

    def _fatal(self, event: Any, cause: str) -> CourseError:
        self._report(event, cause)
        return CourseError(self.problems)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
