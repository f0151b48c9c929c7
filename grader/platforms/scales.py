"""Finds how a gradebook spells each mark of the course's scale. Marks go by name, never by rank."""

import json
import re
import unicodedata
from dataclasses import replace

from grader.course.policy import Scale, read_number, read_scale
from grader.results.gradebook import Gradebook
from grader.text import name_key
from grader.wording import message

_GERMAN_MARKS = ("sehrgut", "gut", "befriedigend", "ausreichend", "mangelhaft", "ungenügend")
_LONGEST_MARK = 40
"""`tasks.yaml` takes no longer mark, so a longer label goes by its beginning."""


def with_spellings(book: Gradebook, scale: Scale | None) -> Gradebook:
    """Returns the gradebook with the marks' spellings. Raises GraderError if they do not fit."""
    if book.labels:
        return _with_labels(book, scale)
    if scale is None:
        return book
    if (spellings := _as_numbers(scale, book)) is None:
        fields = {"maximum": book.maximum, "marks": ", ".join(scale.marks)}
        raise book.table.fault(None, "book_scale_not_points", platform=book.platform, **fields)
    return replace(book, spellings=spellings)


def _with_labels(book: Gradebook, scale: Scale | None) -> Gradebook:
    if scale is None or (spellings := _as_labels(scale, book.labels)) is None:
        example, best = _example(book.labels)
        raise book.table.fault(
            book.seats[0].row,
            "book_scale_not_labels" if scale else "book_scale_lacking",
            labels=", ".join(book.labels),
            marks=", ".join(scale.marks if scale else ()),
            example=example,
            best=best,
        )
    best, *_, worst = spellings.values()
    notices = book.notices
    if book.labels.index(best) < book.labels.index(worst):
        notices += (message("book_scale_reversed", platform=book.platform, best=best, worst=worst),)
    return replace(book, spellings=spellings, notices=notices)


def _example(labels: tuple[str, ...]) -> tuple[str, str]:
    """Returns a `scale` that fits, named or else with even steps, and its best label."""
    for name in ("abitur", "ihk"):
        if len(spellings := _as_labels(read_scale(name), labels) or {}) == len(labels):
            return name, next(iter(spellings.values()))
    marks = (json.dumps(each[:_LONGEST_MARK].strip(), ensure_ascii=False) for each in labels)
    steps = [f"{mark}: {round(100 * n / len(labels), 1):g}" for n, mark in enumerate(marks)]
    return "{" + ", ".join(reversed(steps)) + "}", labels[-1]


def _as_numbers(scale: Scale, book: Gradebook) -> dict[str, str] | None:
    numbers = [number for mark in scale.marks if (number := read_number(mark)) is not None]
    if len(numbers) < len(scale.marks) or max(numbers) != book.maximum:
        return None
    texts = (f"{float(number):g}".replace(".", book.decimal_sign) for number in numbers)
    return dict(zip(scale.marks, texts, strict=True))


def _as_labels(scale: Scale, labels: tuple[str, ...]) -> dict[str, str] | None:
    found = {mark: _labels_for(mark, labels, len(scale.marks)) for mark in scale.marks}
    spellings = {mark: fitting[0] for mark, fitting in found.items() if len(fitting) == 1}
    unused = set(labels) - set(spellings.values())
    # The marks 1 to 6 all occur among the Abitur points, where they mean something else.
    is_other = any(_leading(label).isdecimal() for label in unused)
    return spellings if len(set(spellings.values())) == len(found) and not is_other else None


def _labels_for(mark: str, labels: tuple[str, ...], count: int) -> list[str]:
    in_words = dict(zip("123456", _GERMAN_MARKS, strict=True)) if count == 6 else {}
    return (
        [label for label in labels if label == mark]
        or [label for label in labels if _plain(label[:_LONGEST_MARK]) == _plain(mark)]
        or [label for label in labels if _leading(label) == _leading(mark) != ""]
        or [label for label in labels if name_key(label) == in_words.get(mark)]
    )


def _plain(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label).casefold().split())


def _leading(label: str) -> str:
    """Returns the `7` of `07 Punkte`, and the `2+` of `2+ (gut)`."""
    found = re.match(r"0*(\d+(?:[.,]\d+)?[-+]?)(?!\S)", label)
    return found[1].replace(",", ".").removesuffix(".0") if found else ""
