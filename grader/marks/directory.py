"""Finds the students, or the team, that a teacher's text means."""

import difflib
from collections import defaultdict
from collections.abc import Iterable

from grader.intake.names import NameIndex, name_words
from grader.intake.submission import Submission
from grader.text import name_key
from grader.wording import Message, message

_MOST_SUGGESTIONS = 20
"""Each compares the text with the whole class."""


class Directory:
    def __init__(self, students: Iterable[Submission]) -> None:
        self._students = list(students)
        self._names = NameIndex({each.id: each.names for each in self._students})
        self._members: dict[str, list[str]] = defaultdict(list)
        for each in self._students:
            if each.team:
                self._members[each.team].append(each.id)
        self._teams: dict[object, list[str]] = defaultdict(list)
        for team in self._members:
            self._teams[name_words(team)].append(team)
            self._teams[name_key(team)].append(team)  # A platform may have cut `Tom's` to `Toms`.
        self._suggestions = 0

    def find(self, text: str) -> tuple[list[str], str]:
        """Returns the ids that a text may mean, and the team if that is what it names."""
        if ids := self._names.named(text):
            return ids, ""
        alike = self._teams.get(name_words(text)) or self._teams.get(name_key(text), [])
        teams = [text] if text in self._members else alike
        ids = [id_ for team in teams for id_ in self._members[team]]
        return ids, teams[0] if len(teams) == 1 else ""

    def suggestion(self, text: str) -> Message:
        """Returns the end of a message about an unknown name, with a close one if there is any."""
        self._suggestions += 1
        if self._suggestions <= _MOST_SUGGESTIONS:
            names = [name for each in self._students for name in (each.id, each.name)]
            close = difflib.get_close_matches(text, names, 1)
            if close := close or [name for name in names if text.casefold() in name.casefold()]:
                return message("name_close", name=close[0])
        return message("name_in_full")


def ambiguity(text: str, ids: list[str]) -> Message:
    return message("name_ambiguous", text=text, ids=", ".join(ids))
