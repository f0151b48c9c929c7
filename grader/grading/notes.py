"""What is worth telling of an exam beside its verdicts: notes, and reasons for a review."""

import posixpath
from collections.abc import Iterator
from itertools import islice

from grader.execution.model import Run, Stop
from grader.execution.reply import Reply
from grader.grading.doubts import doubts_on_losses
from grader.grading.exam import Exam
from grader.grading.matching import Work
from grader.intake.submission import PASTED
from grader.kinds.failures import last_place, places
from grader.languages.registry import language_of, without_suffix
from grader.notebooks import is_notebook
from grader.reasons import Cause, Reason, because
from grader.results.model import PartResult, Review, Verdict
from grader.text import decode, stem_of

_MOST_CELLS = 5


def notes_on(exam: Exam, results: list[PartResult], work: Work) -> Iterator[Reason]:
    task, entry, sources = exam.task.id, exam.solution.program.entry, exam.solution.sources
    usual = exam.language.file_name(task)
    usual = exam.language.suites.own_tests_file(task) if exam.is_of_tests else usual
    is_other_form = is_notebook(sources[entry]) and stem_of(entry) == stem_of(usual)
    if posixpath.basename(entry) != usual and not is_other_form:
        key = "own_tests_found_as" if exam.is_of_tests else "found_as"
        yield because(Cause.OTHER_FILE_NAME, key, file=entry, task=task)
    skipped = next((reply.skipped for reply in _replies(exam) if reply.skipped), None)
    if skipped and (place := last_place(skipped, sources)):
        yield because(Cause.TOP_LEVEL_CODE, "unguarded", file=place.file, line=place.line)
    failed = (places(each, sources)[:1] for reply in _replies(exam)[:1] for each in reply.cells)
    for place in islice((each for own in failed for each in own), _MOST_CELLS):
        yield because(Cause.TOP_LEVEL_CODE, "cell_failed", file=place.file, line=place.line)
    if any(reply.found_as for reply in _replies(exam)):
        yield because(Cause.OTHER_PATH, "other_path")
    if _missed_a_file(exam):
        yield because(Cause.OTHER_PATH, "absent_file")
    verdicts = {finding.verdict for part in results for finding in part.findings}
    for path in sources if Verdict.ERROR in verdicts else ():
        folder, name = posixpath.split(without_suffix(path))
        is_beside = folder == posixpath.dirname(entry) and path != entry
        if is_beside and language_of(path).reader.is_library(name):
            yield because(Cause.MISSING_MODULE, "hides_library", file=path, module=name)
    if verdicts - {Verdict.SKIPPED} == {Verdict.TIMEOUT} and _never_loads(exam):
        yield because(Cause.TOP_LEVEL_CODE, "slow_to_load", file=entry)
    yield from _replaced_files(exam, work)


def doubts_on(exam: Exam, results: list[PartResult], work: Work) -> Iterator[Review]:
    """Yields why a person should look, though the points are known."""
    entry = exam.solution.program.entry
    for reason in _doubts(exam, results, work):
        yield Review(reason, exam.task.id, file=reason.file or entry)
    for part, result in zip(exam.parts, results, strict=True):
        if part.groups and result.automatic != result.worth:
            for reason in dict.fromkeys(doubts_on_losses(exam, part)):
                yield Review(reason, exam.task.id, part.id, reason.file or entry)
        if (doubt := exam.rule_doubts.get(part.id)) and result.automatic:
            yield Review(doubt, exam.task.id, part.id, doubt.file or entry)
        if part.rules and not exam.language.reader.checks_rules:
            names = {"part": part.title, "language": exam.language.name}
            reason = because(Cause.UNSUPPORTED, "rules_unchecked", **names)
            yield Review(reason, exam.task.id, part.id, entry)


def _doubts(exam: Exam, results: list[PartResult], work: Work) -> Iterator[Reason]:
    entry = exam.solution.program.entry
    if any(not part.is_full for part in results if part.groups):
        yield from _replaced_files(exam, work)
        yield from _unavailable_modules(exam)
        if without_suffix(entry) == PASTED:
            yield because(Cause.PASTED, "pasted_code")
    if any(r.loading and r.failure and "EOFError" in r.failure.types for r in _replies(exam)):
        yield because(Cause.TOP_LEVEL_CODE, "asks_while_loading", file=entry)
    findings = (each for part in results for each in part.findings)
    if entry in work.untouched or any(each.verdict is Verdict.MISSING for each in findings):
        yield from work.stray_code()[:1]


def _replies(exam: Exam) -> list[Reply]:
    return [each.trial.reply for each in exam.done.values() if each.trial and each.trial.reply]


def _missed_a_file(exam: Exam) -> bool:
    lost = (e.trial for e in exam.done.values() if e.judgement.finding.verdict != Verdict.PASSED)
    return any("absent" in trial.outcome.lacked.split() for trial in lost if trial)


def _never_loads(exam: Exam) -> bool:
    calls_functions = all(part.function and not exam.described(part) for part in exam.parts)
    if not (exam.language.runs_top_level and calls_functions) or is_notebook(exam.solution.source):
        return False
    [outcome] = exam.solution.outcomes([Run((), next(iter(exam.done)).run.limits, shown=True)])
    return outcome.stop in (Stop.TIME, Stop.WALL)


def _replaced_files(exam: Exam, work: Work) -> Iterator[Reason]:
    for path, data in work.files.items():
        used = exam.solution.program.files.get(path)
        if used is None and posixpath.basename(path) in exam.task.written:
            continue
        if used is None or (used != data and (decode(used) or used) != (decode(data) or data)):
            yield because(Cause.REPLACED_FILE, "replaced", file=path)


def _unavailable_modules(exam: Exam) -> Iterator[Reason]:
    failures = (each for reply in _replies(exam) for each in (reply.failure, reply.skipped) if each)
    names = {each.module.partition(".")[0] for each in failures if each.module}
    lacked = {each.trial.outcome.lacked for each in exam.done.values() if each.trial}
    names |= {word.partition(":")[2] for word in " ".join(lacked).split() if ":" in word}
    for name in sorted(names):
        # The name must stand in the source, or it could be a piece of a hidden input.
        if any(name in exam.language.reader.used_names(s) for s in exam.solution.sources.values()):
            yield because(Cause.MISSING_MODULE, "unavailable_module", module=name)
