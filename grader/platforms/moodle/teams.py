"""Finds the worksheet's team for a name in the download, from which Moodle has cut characters."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from grader.results.gradebook import Seat
from grader.text import name_key

_NOT_IN_FILE_NAMES = re.compile(r"""[\x00-\x1f\x7f&<>"`|':\\/]""")
_ENTITY = re.compile(r"&#?\w+;")


class Teams:
    def __init__(self, seats: Iterable[Seat]) -> None:
        self.members: dict[str, list[Seat]] = defaultdict(list)
        for seat in seats:
            if seat.team:
                self.members[seat.team].append(seat)
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._loose: dict[str, list[str]] = defaultdict(list)
        for team in self.members:
            spellings = _file_names(team)
            for spelling in spellings:
                self._exact[spelling].append(team)
            for key in set(map(name_key, (team, *spellings))) - {""}:
                self._loose[key].append(team)

    def named(self, label: str) -> list[str]:
        """Returns the teams that a folder may be named for. Moodle's exact spelling wins."""
        return self._exact.get(_tidy(label)) or self._loose.get(name_key(label), [])

    def with_work(self, teams: list[str]) -> list[str]:
        return [t for t in teams if any(seat.has_work is not False for seat in self.members[t])]


def _file_names(team: str) -> set[str]:
    """Returns what Moodle makes of a name: `R&D` is `Ramp;D`, and in older versions `RD`."""
    plain = _ENTITY.sub(lambda found: html.unescape(found[0]), team)  # Some export it as HTML.
    forms = (html.escape(plain, quote=False), plain)
    return {_tidy(_NOT_IN_FILE_NAMES.sub("", form.replace("_", " "))) for form in forms}


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip()
