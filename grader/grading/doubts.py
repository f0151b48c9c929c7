"""Why a lost point may not be the student's own: our surroundings, our guesses, or chance."""

from collections.abc import Iterator

from grader.execution.model import Run, Stop
from grader.execution.reply import read_reply
from grader.grading.disclosure import Judged
from grader.grading.exam import Exam
from grader.grading.judge import judge
from grader.key.model import Part
from grader.kinds.failures import explain_lack, last_place
from grader.kinds.trial import EXHAUSTED, Trial
from grader.reasons import Cause, Reason, because
from grader.results.model import UNDECIDED, Finding, Verdict

_SLOW_TRIES = 2
"""So many cases are tried in another way where each uses up its time."""
_NO_MATTER_OF_LUCK = (Cause.NO_VALUE, Cause.WRONG_TYPE, Cause.NOT_PLAIN, Cause.NO_OUTPUT)


def doubts_on_losses(exam: Exam, part: Part) -> Iterator[Reason]:
    """Yields why a person should look at the cases of a part that failed."""
    done = (exam.done[case] for case in part.counted)
    lost = [e for e in done if e.judgement.finding.verdict not in (Verdict.PASSED, *UNDECIDED)]
    lost = [each for each in lost if each.judgement.finding.cause is not Cause.UNWRITTEN]
    for each in lost:
        if each.trial:
            yield from _lacks(each.trial)
            yield from _unlucky(each.trial, each.judgement.finding)
    yield from _guesses(exam, lost)


def _lacks(trial: Trial) -> Iterator[Reason]:
    outcome, reply = trial.outcome, trial.reply
    words = [*outcome.lacked.split(), *(each.blocked for each in (reply.failures if reply else ()))]
    words += ["processes"] if outcome.stop is Stop.PROCESSES else []
    yield from filter(None, map(explain_lack, words))
    if outcome.stop is Stop.WALL:
        yield because(Cause.UNSUPPORTED, "may_be_waiting")
    if outcome.was_killed:
        yield because(Cause.UNSUPPORTED, "killed")
    if reply and reply.needed and (place := last_place(reply.needed, trial.solution.sources)):
        yield because(Cause.TOP_LEVEL_CODE, "needed_line", file=place.file, line=place.line)


def _unlucky(trial: Trial, finding: Finding) -> Iterator[Reason]:
    # The same seed gives other numbers in another language.
    is_foreign = trial.case.drawn_in not in ("", trial.solution.language.id)
    if not ((trial.case.by_chance or is_foreign) and trial.reply and trial.reply.random):
        return
    is_other_answer = finding.verdict is Verdict.WRONG_ANSWER
    # With other numbers a game takes another course, for which the input was not made.
    is_typed = trial.run.console is not None and bool(trial.run.console.text)
    if (is_other_answer and finding.cause not in _NO_MATTER_OF_LUCK) or is_typed:
        yield because(Cause.CHANCE, "drew_differently")


def _guesses(exam: Exam, lost: list[Judged]) -> Iterator[Reason]:
    """Yields the guesses without which a lost case passes."""
    trials = [(each, each.trial) for each in lost if each.trial]
    for way in range(1, max((trial.outcome.loadings for _, trial in trials), default=1)):
        others = [(j, t.run._replace(loading=way)) for j, t in trials if t.outcome.loadings > way]
        if _one_passes(exam, others):
            yield because(Cause.TOP_LEVEL_CODE, "trials_matter", file=exam.solution.program.entry)
    found = [(j, t.run._replace(literal=True)) for j, t in trials if t.reply and t.reply.found_as]
    if _one_passes(exam, found):
        yield because(Cause.OTHER_PATH, "path_matters")
    if _one_passes(exam, [(j, run) for j, t in trials if (run := _with_enter(t))]):
        yield because(Cause.UNSUPPORTED, "enter_matters")


def _with_enter(trial: Trial) -> Run | None:
    """Returns the run with Enter pressed once more, if it ended for want of input."""
    typed, failure = trial.run.console, trial.reply and trial.reply.failure
    if not (typed and typed.text and failure and "EOFError" in failure.types):
        return None
    return trial.run._replace(console=typed._replace(text=typed.text + "\n"))


def _one_passes(exam: Exam, others: list[tuple[Judged, Run]]) -> bool:
    patience = _SLOW_TRIES
    for judged, run in others:
        assert judged.trial and judged.reading
        [outcome] = exam.solution.outcomes([run])
        trial = judged.trial._replace(run=run, outcome=outcome, reply=read_reply(outcome.reply))
        verdict = judge(judged.reading, trial).finding.verdict
        patience -= verdict in EXHAUSTED
        if verdict is Verdict.PASSED or not patience:
            return verdict is Verdict.PASSED
    return False
