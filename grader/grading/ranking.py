"""Which of the files that claim a task answers a part, and which others might have been meant."""

import posixpath
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property

from grader.grading.claims import Claims
from grader.grading.names import Naming, first_download, is_backup, is_named_test, years_in
from grader.grading.sources import Handed
from grader.grading.wanted import Wanted
from grader.languages.registry import LANGUAGES, language_of
from grader.text import spelling


class Standing(IntEnum):
    WORK = auto()
    ASIDE = auto()
    """A backup, a try-out, or another year's."""
    EMPTY = auto()
    """A starter, its base class, a blank file, or tests."""


@dataclass
class Ranking:
    """The files that claim a task, as candidates for one of its parts."""

    task: Wanted
    part: int
    claims: Claims
    handed: Handed

    @cached_property
    def best(self) -> list[str]:
        """The candidates that nothing ranks below another."""
        if len(candidates := self._candidates()) < 2:
            return candidates
        ranks = {path: self._rank(path) for path in candidates}
        least = min(ranks.values())
        best = [path for path in candidates if ranks[path] == least]
        if self.standing(best[0]) is Standing.EMPTY:  # One starter is as good as another.
            return [min(best, key=lambda path: LANGUAGES.index(language_of(path)))]
        # The parts of a task are not pieced together from several downloads of one file.
        first = set(map(first_download, best))
        again = (path for path in candidates if first_download(path) in first)
        return [path for path in again if path in best or self.standing(path) is Standing.WORK]

    def rivals(self, entry: str) -> list[str]:
        """Returns the files that were passed over, and might do better than the entry."""
        others = (path for path in self.claims if not self.handed.are_alike(path, entry))
        return [path for path in others if path != entry and self._is_rival(path, entry)]

    def is_guess(self, entry: str) -> bool:
        """Returns whether the entry might not be meant for this task at all."""
        claim = self.claims[entry]
        if self.task.needs_function(self.part) and self._defines(entry):
            return False
        is_unsure = claim.naming in (Naming.LONGER_NAME, Naming.UNNAMED)
        is_unsure |= claim.is_vague and claim.naming in (Naming.NAME, Naming.IN_FOLDER)
        return is_unsure or self.standing(entry) is Standing.ASIDE

    def is_empty(self, entry: str) -> bool:
        return self.standing(entry) is Standing.EMPTY

    def standing(self, path: str) -> Standing:
        handed, inner = self.handed, self.handed.as_named(path).removeprefix(self.handed.wrapper)
        if path in handed.untouched or handed.is_blank(path):
            return Standing.EMPTY
        is_base = handed.is_support(path) and not handed.defines(path, ["main"])
        if (is_base or handed.only_tests(path, self.task)) and not self._defines(path):
            return Standing.EMPTY
        is_aside = is_backup(inner, self.task) or is_named_test(inner, self.task)
        return Standing.ASIDE if is_aside or self._is_of_another_year(path) else Standing.WORK

    def _is_of_another_year(self, path: str) -> bool:
        ours = years_in(" ".join((self.task.id, *self.task.aliases)))
        innermost = next(filter(None, map(years_in, reversed(path.split("/")))), None)
        return bool(ours and innermost and ours.isdisjoint(innermost))

    def _candidates(self) -> list[str]:
        parts = {path: claim.label.part for path, claim in self.claims.items()}
        if len(set(parts.values())) == 1:  # The file for one part may well do the others too.
            return list(parts)
        is_needed = self.task.needs_function(self.part)
        own = [path for path, part in parts.items() if part in (None, self.part)]
        if is_needed and not any(map(self._defines, own)):
            own += [path for path in parts if path not in own and self._defines(path)]
        return own

    def _rank(self, path: str) -> tuple[int, ...]:
        """Returns what speaks against a candidate, the weightiest first."""
        claim, language = self.claims[path], language_of(path)
        is_unnamed = claim.naming >= Naming.IN_FOLDER
        # `stats_1.py` beside `stats.py` is no more for the first part than that is.
        is_for_part = claim.label.part == self.part and (self.part or not claim.label.is_digit)
        return (
            self.standing(path),
            not self._can_answer(path),
            claim.naming >= Naming.MAIN,
            self._is_helper(path) or any(self._drives(path, other) for other in self._definers),
            not language.reader.may_be_entry(posixpath.basename(path)) and not self._defines(path),
            not is_for_part or claim.label.has_rest,
            claim.naming,
            is_unnamed and claim.label.part != self.part,
            is_unnamed and not self._defines(path),
            claim.is_vague,
            not language.has_calls,
        )

    def _defines(self, path: str) -> bool:
        return self.handed.defines(path, self.task.names_for(self.part))

    @cached_property
    def _definers(self) -> list[str]:
        return list(filter(self._defines, self.claims))

    def _can_answer(self, path: str) -> bool:
        """Returns whether a file has what the part calls, as far as that can be told."""
        language, names = language_of(path), self.task.names_for(self.part)
        if path in self.handed.unreadable or self.part in self.task.any_shape:
            return True
        if not names:
            needs_main = language.has_calls and not language.runs_top_level
            return not needs_main or self.handed.defines(path, ["main"])
        if self._defines(path):
            return True
        # It may make the function in another way, such as by assignment.
        is_named = self.claims[path].naming <= Naming.FOLDER
        takes_it = self.handed.uses(path, self._definers)
        return is_named and self.handed.mentions(path, names) and not takes_it

    def _is_helper(self, path: str) -> bool:
        """Returns whether a file serves another, and is not the place to start."""
        if self.handed.is_support(path):
            return True
        is_labelled = self.claims[path].label.part is not None
        if is_labelled and self.handed.defines(path, ["main"]):
            return False
        is_named = self.claims[path].naming < Naming.MAIN
        return any(
            self.handed.uses(user, [path])
            and self.standing(user) is Standing.WORK
            and not (self._defines(path) and self._only_tries_out(user, path))
            for user, claim in self.claims.items()
            if claim.label.part in (None, self.part)
            and (claim.naming < Naming.MAIN or not is_named)
        )

    def _only_tries_out(self, user: str, path: str) -> bool:
        """Returns whether a file does nothing with another but call the parts' functions."""
        if self.task.needs_function(self.part):
            return not self._defines(user)
        parts = {spelling(name) for names in self.task.functions for name in names}
        routines = language_of(path).reader.routines(self.handed.sources[path])
        more = {spelling(e.name) for e in routines if e.name != e.owner} - parts - {"main"}
        return not self.handed.has_routines(user) and not self.handed.mentions(user, more)

    def _is_rival(self, path: str, entry: str) -> bool:
        if self.standing(path) is Standing.EMPTY or self.handed.is_support(path):
            return False
        if self.task.needs_function(self.part):
            is_named = self.claims[path].naming is Naming.NAME and not self.handed.uses(
                path, [entry]
            )
            could_answer = self._can_answer(path) or not language_of(path).has_calls
            if not (could_answer or (is_named and self.claims[entry].naming is not Naming.NAME)):
                return False
        elif not self._can_answer(path):
            return False
        if any(self.handed.uses(user, [path]) for user in (entry, *self._other_parts())):
            return False
        return not self._is_for_another_part(path, entry) and not self._drives(path, entry)

    def _other_parts(self) -> list[str]:
        return [p for p, claim in self.claims.items() if claim.label.part not in (None, self.part)]

    def _drives(self, path: str, entry: str) -> bool:
        """Returns whether a file only runs the entry's own function, and so can do no better."""
        folder, name = posixpath.split(entry)
        is_package = not language_of(entry).reader.may_be_entry(name)
        is_user = self.handed.uses(path, [entry]) or (is_package and path.startswith(folder))
        is_other = path != entry and entry in self._definers
        return is_user and is_other and self._only_tries_out(path, entry)

    def _is_for_another_part(self, path: str, entry: str) -> bool:
        other, own = self.claims[path], self.claims[entry].label
        if other.label.part is None:
            # `script.py` beside `script_part2.py` is the first part.
            is_first = other.naming <= Naming.FOLDER and 0 not in self._labelled
            return own.is_worded and is_first and not self._defines(path)
        may_be_version = other.label.is_digit and (other.is_download or own.part is None)
        return other.label.part not in (self.part, own.part) and not may_be_version

    @property
    def _labelled(self) -> set[int | None]:
        return {claim.label.part for claim in self.claims.values()}
