"""Tries a student's other files, to learn whether the choice of the file matters."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from grader.grading.exam import Exam
from grader.grading.matching import Work
from grader.key.model import Part, Task
from grader.kinds.trial import EXHAUSTED
from grader.reasons import Cause, Reason, because
from grader.results.model import PartResult, Verdict

_MOST_TRIED = 4
Examine = Callable[[str, Part], PartResult]
"""Grades another file on one part."""


def without_ties(work: Work, task: Task, examine: Examine) -> Work:
    """Returns the work with one of the level files for a part, where trying them settles it."""
    entries = dict(work.entries)
    level = {part: tuple(work.level(task.id, part.id)) for part in task.parts}
    for files in (each for each in dict.fromkeys(level.values()) if 0 < len(each) <= _MOST_TRIED):
        chosen = {
            (task.id, part.id): _undisputed({f: examine(f, part) for f in sorted(files, key=len)})
            for part in task.parts
            if level[part] == files
        }
        if all(chosen.values()):  # Or else a person chooses for all these parts at once.
            entries |= {key: file for key, file in chosen.items() if file}
    return replace(work, entries=entries)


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


def _undisputed(results: dict[str, PartResult]) -> str | None:
    """Returns any file if all earn alike, or the one with full points beside slower right ones."""
    points = {each.points for each in results.values()}
    if len(points) == 1 and None not in points:
        return next(iter(results))
    verdicts = {finding.verdict for each in results.values() for finding in each.findings}
    have_passed = all(each.points for each in results.values())
    if have_passed and verdicts <= {Verdict.PASSED, Verdict.SKIPPED, *EXHAUSTED}:
        return next((file for file, each in results.items() if each.is_full), None)
    return None


def _may_do_better(theirs: PartResult, ours: PartResult, is_aside: bool) -> bool:
    """A file that cannot be graded as it is may yet be the work, unless it is named as a backup."""
    if theirs.points is None or (_is_missing(theirs) and not _is_missing(ours)):
        return not is_aside
    return theirs.points > (ours.points or 0)


def _is_missing(result: PartResult) -> bool:
    return any(each.verdict is Verdict.MISSING for each in result.findings)
