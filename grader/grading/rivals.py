"""Whether points are lost only because the wrong file was graded. Other files are tried to tell."""

from collections.abc import Callable, Iterator

from grader.grading.exam import Exam
from grader.grading.matching import Work
from grader.key.model import Part
from grader.reasons import Cause, Reason, because
from grader.results.model import PartResult, Verdict

_MOST_TRIED = 4
Examine = Callable[[str, Part], PartResult]
"""Grades another file on one part."""


def doubts_on_the_file(
    exam: Exam, results: list[PartResult], work: Work, examine: Examine
) -> Iterator[Reason]:
    task, entry = exam.task.id, exam.solution.program.entry
    graded = [(part, r) for part, r in zip(exam.parts, results, strict=True) if part.groups]
    fails_mostly = all(2 * (result.points or 0) < result.max_points for _, result in graded)
    for part, ours in graded:
        if ours.is_full:
            continue
        for count, (file, is_aside) in enumerate(work.rivals(task, part.id).items()):
            if count >= _MOST_TRIED or _may_do_better(examine(file, part), ours, is_aside):
                yield because(Cause.SEVERAL_FILES, "passed_over", file=file, entry=entry)
        if fails_mostly and (doubt := work.doubt_on_failure(task, part.id)):
            yield doubt


def _may_do_better(theirs: PartResult, ours: PartResult, is_aside: bool) -> bool:
    """A file that cannot be graded as it is may yet be the work, unless it is named as a backup."""
    if theirs.points is None or any(each.verdict is Verdict.MISSING for each in theirs.findings):
        return not is_aside
    return theirs.points > (ours.points or 0)
