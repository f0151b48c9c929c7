"""Arranges explanations for the pages."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from grader.pages.pictures import inline_svg
from grader.pages.prose import markdown
from grader.results.model import Counterexample, Explanation, PartResult, StudentResult, TaskResult
from grader.results.run import Results
from grader.wording import Wording

_SMALL_TEXT = 160


class Member(NamedTuple):
    student: StudentResult
    task: TaskResult
    explanation: Explanation


class Alike(NamedTuple):
    """Students who lost a part's points in one way."""

    heading: str
    """A key of the catalogue, unless there is a mistake."""
    mistake: str | None
    hint: str | None
    members: list[Member]

    @property
    def witness(self) -> Member | None:
        """The member with the shortest counterexample."""
        found = [(m, m.explanation.counterexample) for m in self.members]
        sizes = [(len(repr(shown.data)), n) for n, (_, shown) in enumerate(found) if shown]
        return self.members[min(sizes)[1]] if sizes else None


def reteach(results: Results) -> Iterator[tuple[TaskResult, PartResult, list[Alike]]]:
    parts: dict[tuple[str, str], tuple[TaskResult, PartResult, dict[object, Alike]]] = {}
    for student in results.students:
        for task in student.tasks:
            for part in task.parts:
                groups = parts.setdefault((task.id, part.id), (task, part, {}))[2]
                if (found := part.explanation) and (found.answers or found.slowness):
                    heading = "same_answers" if found.answers else "out_of_resources"
                    alike = Alike(heading, found.mistake, found.hint, [])
                    alike = groups.setdefault(
                        (found.mistake or "", found.mistake or found.answers), alike
                    )
                    alike.members.append(Member(student, task, found))
    for task, part, groups in parts.values():
        ordered = sorted(groups.values(), key=lambda each: (-len(each.members), not each.mistake))
        if ordered:
            yield task, part, list(map(_with_heading, ordered))


def _with_heading(alike: Alike) -> Alike:
    is_alone = alike.heading == "same_answers" and len(alike.members) == 1
    return alike._replace(heading="own_answers") if is_alone else alike


def is_small(found: Counterexample) -> bool:
    return len(found.example.text or found.example.call) <= _SMALL_TEXT


def download(text: str) -> str:
    return "data:text/plain;charset=utf-8," + quote(text, errors="replace")


def picture(svg: str, lang: str) -> Markup:
    words = Wording(lang)
    return inline_svg(words.translate(svg), words("picture_untitled"))


def prose(text: str, lang: str) -> Markup:
    return markdown(Wording(lang).translate(text))


def listed(titles: list[str], lang: str) -> str:
    return ", ".join(map(Wording(lang).translate, titles))
