"""What the process of a student's tests says of one run."""

from typing import NamedTuple

from grader.execution.model import Outcome, Stop
from grader.execution.reply import Failure, read_reply
from grader.key.model import Case
from grader.kinds.failures import explain_stop
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict

ALL_PASSED, FAILED, UNLOADED, UNCROSSED = "passed", "failed", "unloaded", "uncrossed"
UNSTEADY = Finding(Verdict.NOT_GRADED, because(Cause.CHANCE, "own_tests_unsteady"))


class Report(NamedTuple):
    """None of it need be true."""

    state: str = FAILED
    test: str = ""
    calls: int = 0
    failure: Failure | None = None

    @classmethod
    def of(cls, outcome: Outcome) -> "Report":
        reply = read_reply(outcome.reply) if outcome.stop is Stop.ENDED else None
        match reply and reply.values:
            case (str(state), str(test), int(calls)) if reply:
                return cls(state, test[:200], calls, reply.failure)
        return cls()


def not_run(outcome: Outcome, case: Case) -> Finding:
    if outcome.stop is Stop.FAILED:
        return explain_stop(outcome, case.run.limits)
    return Finding(Verdict.GRADER_ERROR, because(Cause.GRADER_FAILED, "own_tests_unloaded"))
