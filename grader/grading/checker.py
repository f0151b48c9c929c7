"""Asks the teacher's own checker about an answer. It runs in a child, like all course code."""

import json
from typing import Any

from grader import values
from grader.execution.model import Call, Limits, Program, Run
from grader.execution.reply import read_reply
from grader.grading.reference import CHECKER
from grader.grading.runner import Runner
from grader.key.model import Case
from grader.kinds.trial import PASSED, wrong
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict

AUTHORING_LIMITS = Limits(time=20.0, memory=1024, output=64)
"""For checkers, generators and `valid()`."""


def checker_run(function: str, case: Case, got: Any) -> Run:
    call, console = case.run.calls[0], case.run.console
    given = values.loads(call.args) if call.function or not console else [console.text]
    arguments = [values.encode(each) for each in (*given, case.expected, got)]
    return Run((Call(function, json.dumps(arguments), keywords=call.keywords),), AUTHORING_LIMITS)


def ask_checker(runner: Runner, program: Program, function: str, case: Case, got: Any) -> Finding:
    [outcome] = runner.home.outcomes(program, [checker_run(function, case, got)])
    reply = read_reply(outcome.reply)
    if reply and len(reply.values) == 1 and type(reply.values[0]) is bool:
        if reply.values[0]:
            return PASSED
        return wrong(Cause.WRONG_VALUE, "checker_refused")
    # Only a line, since the error's text might quote a hidden case.
    frames = reply.failure.frames if reply and reply.failure else ()
    place = f"{frames[-1][0]}:{frames[-1][1]}" if frames else CHECKER
    return Finding(
        Verdict.GRADER_ERROR, because(Cause.GRADER_FAILED, "checker_failed", place=place)
    )
