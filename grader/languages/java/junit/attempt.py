"""One run of JUnit against one JVM of the solution, with an account for each test."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from grader.errors import GraderError
from grader.execution.model import MIB, Limits, Outcome, Run, Stop, Test
from grader.execution.sandbox import Sandbox
from grader.execution.watch import TICK, Watch
from grader.languages.java.junit.tester import MEMORY, Tester
from grader.languages.java.junit.wire import Both, SolutionWire
from grader.languages.java.jvm import OWN_MEMORY
from grader.wording import told

_BOTH_RUNTIMES = 3 * OWN_MEMORY + MEMORY * MIB
_NOT_REACHED = Outcome(Stop.ENDED, json.dumps({"values": [], "test": {"state": "failed"}}))
"""For a test that JUnit did not find this time, as when the solution gives its parameters."""


class Attempt:
    def __init__(self, tester: Tester, sandbox: Sandbox, solution: SolutionWire | None) -> None:
        """Without a `solution`, the reference runs within the tests' JVM."""
        self._tester, self._sandbox, self._solution = tester, sandbox, solution
        self._wire = tester.wire
        self._wire.solution = solution
        self._is_done = False

    def listing(self, order: dict[str, object], limits: Limits) -> dict[str, Any] | Outcome:
        """Returns the last event of a run of all tests, or why there is none."""
        watch = self._watch(limits)
        self._wire.order("run", **order, wanted=None)
        event = self._next(watch)
        return self._stopped(watch, event) if isinstance(event, Stop) else event

    def outcomes(
        self, order: dict[str, object], tests: Sequence[Test]
    ) -> Iterator[tuple[Test, Outcome]]:
        """Yields the tests in JUnit's order, up to the first that ends the solution."""
        left = {(test.name, test.number): test for test in tests}
        watch, running = self._watch(tests[0].limits), None
        self._wire.order("run", **order, wanted=_numbers(tests))
        while left and not self._is_done:
            event = self._next(watch)
            if isinstance(event, Stop):
                # Between two tests, the one before may be to blame. The next gets a fresh start.
                if running or len(left) == len(tests):
                    yield running or tests[0], self._stopped(watch, event)
                return
            if event["event"] == "started":
                running = left[event["name"], event["number"]]
            elif event["event"] == "finished":
                outcome = self._finished(watch, event)
                yield left.pop((event["name"], event["number"])), outcome
                if outcome.stop is not Stop.ENDED:
                    self._wire.tell(b"x")
                    self._wire.order("go on")
                    return
                watch, running = self._watch(next(iter(left.values()), tests[0]).limits), None
                self._wire.order("go on")
            elif "crash" in event:
                raise GraderError(told("junit_gave_up"))
        yield from ((test, _NOT_REACHED) for test in left.values())

    def end(self) -> None:
        """Frees the tests' JVM for the next. The solution's must have been ended."""
        if not self._is_done:
            self._tester.leave_session()

    def _watch(self, limits: Limits) -> Watch:
        family = Both(self._wire.child.family, self._solution)
        watch = Watch(Run((), limits), self._sandbox.scratch, family, _BOTH_RUNTIMES)
        watch.start()
        if self._solution:
            self._solution.attach(watch)
        return watch

    def _next(self, watch: Watch) -> dict[str, Any] | Stop:
        while True:
            has_ended = self._wire.has_ended or (self._solution and self._solution.has_ended)
            if event := self._wire.event():
                self._is_done = event["event"] == "done"
                return event
            if stop := watch.check():
                return stop
            if has_ended:
                return Stop.ENDED

    def _finished(self, watch: Watch, event: dict[str, Any]) -> Outcome:
        if event["stuck"]:
            return watch.outcome(self._after_timeout(watch), b"", None)
        if self._solution:
            self._solution.await_idle(seconds=1)
        stop = watch.measure() or Stop.ENDED
        return watch.outcome(stop, json.dumps(event["reply"]).encode(), None)

    def _after_timeout(self, watch: Watch) -> Stop:
        """Returns the limit that a call goes on to pass. JUnit's clock alone settles nothing."""
        while self._solution and self._solution.is_asked and not self._solution.has_ended:
            time.sleep(TICK)
            if stop := watch.check():
                return stop
        return Stop.WALL

    def _stopped(self, watch: Watch, stop: Stop) -> Outcome:
        if self._solution and self._wire.has_ended:
            raise GraderError(told("junit_gave_up"))
        status = (self._solution or self._wire).end()
        if not self._solution:
            self._is_done = True
            self._tester.close()
        return watch.outcome(stop, b"", status)


def _numbers(tests: Sequence[Test]) -> dict[str, list[str]]:
    numbers = defaultdict(list)
    for test in tests:
        numbers[test.name].append(str(test.number))
    return numbers
