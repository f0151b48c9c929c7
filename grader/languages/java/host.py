"""Runs a Java program: each run in a fresh class loader, and several runs in one JVM.

A JVM never serves both a hidden and a shown run. `reach` says whether it may serve a second run,
or a second program. It is discarded after any run that leaves a trace, and such a run counts only
if it had a new JVM.
"""

import json
import posixpath
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from grader.execution.model import (
    CASE_FILE,
    Call,
    Console,
    Outcome,
    Program,
    Run,
    Setup,
    Stop,
)
from grader.execution.reply import read_reply
from grader.execution.sandbox import Sandbox
from grader.languages.java.compiler import COMPILING, Compiler
from grader.languages.java.jdk import Jdk, find_jdk
from grader.languages.java.junit.host import JUnit
from grader.languages.java.jvm import Jvm, despite_kills
from grader.languages.java.reach import Reach, reach_of
from grader.languages.java.start import Start, plausible_starts
from grader.languages.java.text import names_of

_KEPT_PROGRAMS = 4
_WARM_SECONDS = 0.5
# Twenty times the defaults. Each run's classes are new to the JIT, and for a run of a tenth of a
# second its optimising stage costs more than it saves.
_OPTIMISE_LATER = (
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=12000",
    "-XX:Tier4CompileThreshold=300000",
    "-XX:Tier4BackEdgeThreshold=800000",
)


def open_host(setup: Setup, sandbox: Sandbox) -> "Java | None":
    return Java(jdk, sandbox) if (jdk := find_jdk()) else None


class _Use(NamedTuple):
    """What a JVM is kept for."""

    shown: bool
    memory: int
    is_common: bool
    """Whether it serves any program that reaches only itself, or else the current one."""


class Java:
    def __init__(self, jdk: Jdk, sandbox: Sandbox) -> None:
        self.version = jdk.version
        self._jdk = jdk
        self._sandbox = sandbox
        self._compiler = Compiler(jdk, sandbox)
        self._compiled = lru_cache(_KEPT_PROGRAMS)(self._compile)
        self._junit = JUnit(jdk, sandbox, self._compiler)
        self._jvms: dict[_Use, Jvm] = {}
        self._loaded: dict[_Use, object] = {}
        """The classes that each JVM was sent last."""

    def run(self, program: Program, run: Run) -> Outcome:
        if run.session:
            self.release()
            return self._junit.run(program, run)
        program, classes, reach = self._compiled(program)
        if isinstance(classes, Outcome):
            return classes
        outcome = despite_kills(lambda: self._run(program, classes, reach, run), self._end)
        reply = read_reply(outcome.reply) if _is_typed(run) else None
        if reply and (reply.absent or reply.misfit) and _starts(program):
            return outcome._replace(lacked=f"{outcome.lacked} start".strip())
        return outcome

    def _run(self, program: Program, classes: dict[str, Any], reach: Reach, run: Run) -> Outcome:
        console = run.console or Console("")
        request = {
            "calls": list(map(_encoded, run.calls)),
            "text": run.feed and run.feed.text,
            "untouched": run.feed and run.feed.untouched,
            "typed": console.text if _is_typed(run) else None,
            "start": _only_start(program) if _is_typed(run) else None,
            "errors": not _is_typed(run) if run.shows_errors is None else run.shows_errors,
            "file": CASE_FILE,
            "given": [name for name, _ in console.files],
            "written": console.collect,
            "literal": run.literal,
            "comma": console.decimal_comma,
            "seconds": float(run.limits.time),
            "sampled": run.sampled,
            "seed": run.seed,
            "reference": run.by_reference,
        }
        scratch, folder = self._sandbox.scratch, posixpath.dirname(program.entry)
        may_share = not run.alone and reach is not Reach.ANYTHING
        is_common = may_share and reach is Reach.ITSELF and not (folder or self._sandbox.unconfined)
        use = _Use(run.shown, run.limits.memory, is_common)
        if not (may_share and use in self._jvms and scratch.holds(program, run)):
            # First the JVM goes: while student code lives, it could redirect our writes by a link.
            self.release()
            scratch.prepare(program, run)
        if use in self._jvms:
            outcome = self._ask(use, request, classes, run)
            if not _may_be_inherited(outcome, run, has_ended_jvm=use not in self._jvms):
                return outcome._replace(shared=True)
            self._end(lambda each: each == use)
            scratch.prepare(program, run)
        self._end(lambda each: each.memory != use.memory)
        options = ["-Xss16m", *_OPTIMISE_LATER, "-cp", self._sandbox.tools]
        arguments = [*options, "grader.Runner", scratch.root]
        home = posixpath.join(scratch.root, folder)
        self._jvms[use] = Jvm(self._jdk, self._sandbox, use.memory, arguments, cwd=home)
        return self._ask(use, request, classes, run)

    def run_together(self, program: Program, runs: Sequence[Run]) -> list[Outcome]:
        return []

    def release(self) -> None:
        """Leaves the common JVMs, in which no code of a student's can still run."""
        self._end(lambda use: not use.is_common)

    def close(self) -> None:
        self._end()
        self._junit.close()
        self._compiler.close()

    def _end(self, is_meant: Callable[[_Use], bool] = lambda _: True) -> None:
        for use in list(filter(is_meant, self._jvms)):
            self._loaded.pop(use, None)
            self._jvms.pop(use).end()

    def _ask(self, use: _Use, request: dict[str, Any], classes: object, run: Run) -> Outcome:
        news = {} if self._loaded.get(use) is classes else {"program": classes}
        jvm, self._loaded[use] = self._jvms[use], classes
        outcome = jvm.ask(request | news, run)
        if not jvm.alive or outcome.cpu > run.limits.time:
            self._end(lambda each: each == use)
        return outcome

    def _compile(self, program: Program) -> tuple[Program, dict[str, Any] | Outcome, Reach]:
        """Returns the classes, after the object by which the scratch folder knows the program."""
        self.release()
        self._sandbox.scratch.prepare(program, COMPILING)  # What another left must not count.
        made = self._compiler.compile(program)
        if isinstance(made, Outcome) or made["hashes_identity"]:
            return program, made, Reach.ANYTHING
        return program, made, reach_of(made["classes"])


def _is_typed(run: Run) -> bool:
    return run.console is not None and not run.calls[0].function


def _starts(program: Program) -> list[Start]:
    return plausible_starts(program.files[program.entry].decode(errors="replace"))


def _only_start(program: Program) -> list[str] | None:
    """Returns the class and the method or constructor to run if there is no `main`."""
    match _starts(program):
        case [start] if start.needs_nobody:
            return [start.routine.owner, start.routine.name]
    return None


def _encoded(call: Call) -> list[object]:
    aliases = names_of(call)
    arguments = json.loads(call.in_order or call.args)
    return [call.function, arguments, aliases, call.role, call.takes, call.on, call.kept_as]


def _may_be_inherited(outcome: Outcome, run: Run, has_ended_jvm: bool) -> bool:
    """Returns whether a new JVM might have ended otherwise. A warm one is also a little faster."""
    is_near_the_limit = outcome.cpu > max(run.limits.time - _WARM_SECONDS, run.limits.time / 2)
    reply = read_reply(outcome.reply) if has_ended_jvm else None
    return outcome.stop is not Stop.ENDED or bool(reply and reply.failures) or is_near_the_limit
