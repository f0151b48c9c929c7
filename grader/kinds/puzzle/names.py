"""The words by which students name a puzzle's parts, in code and in what they print."""

import re

from grader.key.model import Task
from grader.text import spelling

SHARED_NAMES = ("solve", "solution", "loese", "löse", "loesung", "lösung", "main", "run")
"""Functions that may answer any part, or all."""
_ORDINALS = (
    ("1", "one", "eins", "a", "i"),
    ("2", "two", "zwei", "b", "ii"),
    ("3", "three", "drei", "c", "iii"),
)
_ADJECTIVES = ("first", "erste"), ("second", "zweite"), ("third", "dritte")
_PARTS = ("part", "teil", "star", "stern", "task", "aufgabe", "puzzle")
_RESULTS = ("answer", "antwort", "result", "ergebnis", "solution", "lösung", "loesung")
_PREFIXES = (*_PARTS, "solve_part", "solve", "solution", "p")


def _any_of(*groups: tuple[str, ...]) -> str:
    return "|".join(word for words in groups for word in words)


# "Result 2" may be the answer 2, so such words label a part only if a value follows.
_LABEL = re.compile(
    rf"(?<![a-z])(?:(?:{_any_of(_PARTS)})[ _-]?({_any_of(*_ORDINALS)})(?![a-z0-9])"
    r"|p([123])\b"
    rf"|(?:{_any_of(_RESULTS)})[ _]?([123])(?=\s*[:=])"
    rf"|({_any_of(*_ADJECTIVES)})[rs]?[ _](?={_any_of(_PARTS, _RESULTS)}))",
    re.IGNORECASE,
)
_RESULT = re.compile(_any_of(_RESULTS, ("total", "summe")), re.IGNORECASE)
_OFFER = re.compile(
    rf"\b(?:{_any_of(_PARTS)})\b.*\b1\b.{{1,12}}\b2\b|\b(which|welche[rn]?) (?:{_any_of(_PARTS)})",
    re.IGNORECASE,
)


def labels_in(line: str) -> list[tuple[tuple[int, int], int]]:
    """Returns where a line names a part, each time with the part's index."""
    return [(found.span(), _index_of(found)) for found in _LABEL.finditer(line)]


def part_named(text: str) -> set[int]:
    """Returns the parts that a name, or a line of code, speaks of."""
    return {index for _, index in labels_in(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))}


def offers_parts(text: str) -> bool:
    """Returns whether a text reads as a question for the part: "Part 1 or 2?", "Welcher Teil:"."""
    return bool(_OFFER.search(text))


def announces_result(words: str) -> bool:
    return bool(_RESULT.search(words))


def is_puzzles_own(function: str) -> bool:
    """Returns whether a task's function is named as a puzzle's part, and not for what it does."""
    standard = {spelling(f"{word}{n}") for word in _PREFIXES for ns in _ORDINALS for n in ns}
    return spelling(function) in {*standard, *SHARED_NAMES} or bool(part_named(function))


def names_of(task: Task, index: int) -> tuple[str, ...]:
    """Returns a part's function, then the names that students give it."""
    function = task.parts[index].function
    ordinals = _ORDINALS[index][:4] if index < len(_ORDINALS) else ()
    # The first name must match exactly, and the others in any spelling.
    return (function, function, *(f"{word}_{n}" for word in _PREFIXES for n in ordinals))


def _index_of(label: re.Match[str]) -> int:
    word = label[label.lastindex or 0].lower()
    return next(n for n, words in enumerate(_ORDINALS) if word in (*words, *_ADJECTIVES[n]))
