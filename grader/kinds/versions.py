"""Tells an exception that a later version of the language would not have raised."""

from grader.kinds.failures import last_place, trace_of
from grader.kinds.trial import Trial
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict


def too_new(trial: Trial) -> Finding | None:
    """Returns the finding for a run that failed for want of a later version, if it did."""
    if (reply := trial.reply) is None:
        return None
    language, sources = trial.solution.language, trial.solution.sources
    for failure in filter(
        None, (reply.failure, reply.skipped, *reply.raised.values(), *reply.cells)
    ):
        place = last_place(failure, sources)
        needed = place and language.voice.later_version(failure, sources[place.file], place.line)
        if needed:
            reason = because(
                Cause.UNSUPPORTED, "needs_later", language=language.name, needed=needed
            )
            return Finding(Verdict.NOT_GRADED, reason, place, trace_of(failure, sources))
    return None
