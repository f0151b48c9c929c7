"""Explains code that runs out of time or memory: how far it gets, and where the time goes."""

from collections.abc import Callable, Iterable, Sequence

from grader.execution.model import Stop
from grader.execution.reply import read_reply
from grader.feedback.attempts import EXHAUSTED, Attempt, Solver
from grader.feedback.sizes import size_in_words, weight
from grader.judging.failures import last_place
from grader.judging.inputs import Input
from grader.judging.key import Case
from grader.judging.results import Place
from grader.wording import Message, message

_SAMPLED_SECONDS = 0.3
InputOf = Callable[[Case], Input]


def gets_stuck(graded: Sequence[Attempt], input_of: InputOf) -> bool:
    """Whether it finished far larger inputs than one that it did not, so size is not the cause."""
    bulks = [(weight(input_of(each.case)).bulk, each.verdict in EXHAUSTED) for each in graded]
    finished = max((bulk for bulk, exhausted in bulks if not exhausted), default=0)
    return any(exhausted and 2 * bulk < finished for bulk, exhausted in bulks)


def how_far(
    graded: Sequence[Attempt], ladder: Iterable[Attempt], input_of: InputOf
) -> Message | None:
    """`ladder` is of inputs that may be spoken of, lightest first. It is climbed only as needed."""
    if all(each.verdict in EXHAUSTED for each in graded):
        return message("finishes_nothing")
    if gets_stuck(graded, input_of):
        return message("gets_stuck")
    largest = None
    for attempt in ladder:
        if attempt.verdict in EXHAUSTED:
            break
        largest = attempt
        if attempt.outcome.cpu > attempt.case.run.limits.time / 4:
            break  # The next size would only make us wait.
    return largest and message("finishes_up_to", size=size_in_words(input_of(largest.case)))


def where_time_goes(student: Solver, slow: Attempt) -> Place | None:
    """Of a hidden case this tells one line of the student's, as an error does."""
    if slow.outcome.stop is Stop.WALL:
        return slow.result.finding.place
    marking, run = student.marking, student.reading.run(slow.case)
    limits = run.limits._replace(time=min(run.limits.time, _SAMPLED_SECONDS))
    [outcome] = marking.runner.outcomes(
        marking.program, [run._replace(limits=limits, sampled=True)]
    )
    reply = read_reply(outcome.reply)
    return last_place(reply.failure, marking.sources) if reply and reply.failure else None
