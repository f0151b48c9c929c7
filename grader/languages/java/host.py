"""Runs a Java program: each run in a fresh class loader, and several runs in one JVM.

A JVM never serves two programs, or both a hidden and a shown run. It is discarded after any run
that leaves a trace, and such a run counts only if it had a new JVM.
"""

import json
import posixpath
from typing import Any, NamedTuple

from grader.execution.model import CASE_FILE, Call, Outcome, Program, Role, Run, Setup, Stop
from grader.execution.sandbox import Sandbox
from grader.languages.java.compiler import Compiler
from grader.languages.java.jdk import Jdk, find_jdk
from grader.languages.java.jvm import Jvm
from grader.languages.java.reader import JAVA_NAMES
from grader.languages.java.sources import needed_sources

_KEPT_PROGRAMS = 4


class _Compiled(NamedTuple):
    program: Program
    classes: dict[str, Any] | Outcome


def open_host(setup: Setup, sandbox: Sandbox) -> "Java | None":
    return Java(jdk, sandbox) if (jdk := find_jdk()) else None


class Java:
    def __init__(self, jdk: Jdk, sandbox: Sandbox) -> None:
        self.version = jdk.version
        self._jdk = jdk
        self._sandbox = sandbox
        self._compiler = Compiler(jdk, sandbox)
        self._compiled: list[_Compiled] = []
        self._jvm: Jvm | None = None
        self._serves: tuple[bool, int] | None = None

    def run(self, program: Program, run: Run) -> Outcome:
        program, classes = self._compile(program, run)
        if isinstance(classes, Outcome):
            return classes
        request = {
            "calls": [
                [c.function, json.loads(c.in_order or c.args), _aliases(c), c.role]
                for c in run.calls
            ],
            "text": run.feed and run.feed.text,
            "untouched": run.feed and run.feed.untouched,
            "typed": run.console.text if run.console and not run.calls[0].function else None,
            "file": CASE_FILE,
            "seconds": float(run.limits.time),
            "sampled": run.sampled,
        }
        scratch, serves = self._sandbox.scratch, (run.shown, run.limits.memory)
        if self._jvm and self._serves == serves and scratch.holds(program, run):
            outcome = self._ask(request, run)
            if self._jvm or not _may_be_inherited(outcome):
                return outcome
        # First the JVM goes: while student code lives, it could redirect our writes by a link.
        self.release()
        scratch.prepare(program, run)
        folder = posixpath.join(scratch.root, posixpath.dirname(program.entry))
        arguments = ["-Xss16m", "-cp", self._sandbox.tools, "grader.Runner", scratch.root]
        self._jvm = Jvm(self._jdk, self._sandbox, run.limits.memory, arguments, folder)
        self._serves = serves
        return self._ask(request | {"program": classes}, run)

    def release(self) -> None:
        jvm, self._jvm = self._jvm, None
        if jvm:
            jvm.end()

    def close(self) -> None:
        self.release()
        self._compiler.close()

    def _ask(self, request: dict[str, Any], run: Run) -> Outcome:
        assert self._jvm
        outcome = self._jvm.ask(request, run)
        if not self._jvm.alive or outcome.cpu > run.limits.time:
            self.release()
        return outcome

    def _compile(self, program: Program, run: Run) -> _Compiled:
        """Returns the same object for the same program, by which the scratch folder knows it."""
        for compiled in self._compiled:
            if compiled.program == program:
                return compiled
        self.release()
        self._sandbox.scratch.prepare(program, run)  # What another left must not count.
        sources = needed_sources(program.files, program.entry)
        compiled = _Compiled(program, self._compiler.compile(sources))
        self._compiled = [compiled, *self._compiled[: _KEPT_PROGRAMS - 1]]
        return compiled


def _aliases(call: Call) -> tuple[str, ...]:
    """Returns the other names of a call. A method may be a getter, or Java's own for the job."""
    if call.role is not Role.METHOD:
        return call.aliases
    return call.function, JAVA_NAMES.get(call.function, f"get_{call.function}")


def _may_be_inherited(outcome: Outcome) -> bool:
    return outcome.stop is not Stop.ENDED or '"failure":' in outcome.reply
