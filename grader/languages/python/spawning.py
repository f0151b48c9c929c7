"""Gives each run a newly started interpreter, where there is no fork."""

from subprocess import PIPE

from grader.execution.model import Outcome, Run
from grader.execution.piped import Piped
from grader.execution.sandbox import unprivileged_user
from grader.execution.scratch import Scratch
from grader.execution.watch import Watch
from grader.languages.python.interpreter import Interpreter


class Spawning:
    def __init__(self, interpreter: Interpreter, scratch: Scratch, preload: tuple[str, ...]):
        self._interpreter = interpreter
        self._scratch = scratch
        self._preload = preload

    def run(self, request: object, run: Run) -> Outcome:
        arguments = (request, unprivileged_user(), run.feed is not None)
        child = self._interpreter.start(
            "spawned", self._preload, *arguments, stdout=PIPE, stderr=PIPE
        )
        piped = Piped(child)
        try:
            piped.await_ready()
            watch = Watch(run, self._scratch, child.family)
            watch.start()
            piped.attach(watch)
            piped.send(b"\n")
            stop, reply = piped.await_reply()
        finally:
            status = piped.end()
        return watch.outcome(stop, reply, status)

    def close(self) -> None:
        """Does nothing, as no child outlives its run."""
