"""Compares the titles of assignments, as courses, gradebooks and files' names give them."""

import re
from itertools import pairwise

from grader.course.model import Course
from grader.text import name_key


def titles_of(course: Course, by_task: bool) -> list[str]:
    """Returns what the assignment may be called, likeliest first."""
    [task, *more] = course.settings.tasks
    of_task = [] if more else [task.title or task.id, task.id]
    titles = [*of_task, course.title] if by_task else [course.title, *of_task]
    return [text for each in titles for text in getattr(each, "texts", {"": each}).values()]


def title_words(title: str) -> list[str]:
    return [name_key(word) for word in re.findall(r"[0-9]+(?:\.[0-9]+)*|[^\W0-9_]+", title)]


def file_title(name: str) -> str:
    """Returns a file's name without its ending, and without what a second download adds."""
    return re.sub(r"(?i)(\s*\(\d+\))?(\.(zip|csv|tsv|txt))?$", "", name, count=1)


def is_longer_form(one: list[str], other: list[str]) -> bool:
    """Returns whether one title holds the other with its number, as `Sheet 1: Loops` does."""
    short, long = sorted((one, other), key=len)
    starts = range(len(long) - len(short) + 1)
    is_numbered = len(short) > 1 and any(word.startswith("<") for word in short)
    return is_numbered and any(long[start : start + len(short)] == short for start in starts)


def is_sibling(one: list[str], other: list[str]) -> bool:
    """Returns whether two titles number a word differently, as `Sheet 1` and `Sheet 2` do."""

    def numbers(words: list[str]) -> dict[str, str]:
        return {word: n for word, n in pairwise(words) if n.startswith("<") and word.isalpha()}

    return any(numbers(other).get(word, number) != number for word, number in numbers(one).items())
