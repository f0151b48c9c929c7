"""Lists a suite's JUnit tests, or runs a session of them against a program."""

import json
import posixpath
import re
from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import takewhile
from typing import Any, cast

from grader.errors import GraderError
from grader.execution.model import Outcome, Program, Run, Stop, Suite, Test
from grader.execution.sandbox import Sandbox, unprivileged_user
from grader.execution.sessions import run_session
from grader.languages.java.compiler import COMPILING, Compiler
from grader.languages.java.jdk import Jdk
from grader.languages.java.junit.attempt import Attempt
from grader.languages.java.junit.tester import Build, Tester, test_sources
from grader.languages.java.junit.wire import SolutionWire
from grader.languages.java.jvm import Jvm
from grader.languages.java.sources import needed_sources
from grader.languages.java.tree import identifiers, top_types
from grader.wording import told

_OF_BOTH = ("Link", "Members", "Values", "Containers", "Served", "Bridge")
_OF_THE_TESTS = ("Tests", "Build", "StandIns", "TestEdits", "Recorder")
_TOOLS = ("Edits", *(f"junit/{name}" for name in (*_OF_BOTH, *_OF_THE_TESTS)))
_NO_CONSOLE: dict[str, object] = {
    **dict.fromkeys(("calls", "given", "written"), ()),
    "errors": True,
    "literal": False,
}
"""The tests themselves give the solution its input, and its files."""


class JUnit:
    def __init__(self, jdk: Jdk, sandbox: Sandbox, compiler: Compiler) -> None:
        self._jdk, self._sandbox, self._compiler = jdk, sandbox, compiler
        self._tester = Tester(jdk, sandbox)
        self._last: tuple[Program, list[str], dict[str, Any] | Outcome] | None = None

    def run(self, program: Program, run: Run) -> Outcome:
        session = run.session
        assert session
        named = _named_by(session.suite)
        classes = self._compiled(program, named)
        if isinstance(classes, Outcome):
            return classes
        self._compiler.build_tools(_TOOLS)
        sources = needed_sources(program.files, program.entry, named)
        if session.tests is None:
            return self._listing(program, run, sources)
        known: dict[Test, Outcome] = {}
        return run_session(session, partial(self._attempt, program, run, classes, sources, known))

    def close(self) -> None:
        self._tester.close()

    def _compiled(self, program: Program, named: list[str]) -> dict[str, Any] | Outcome:
        if not self._last or self._last[:2] != (program, named):
            self._sandbox.scratch.prepare(program, COMPILING)  # What another left must not count.
            self._last = program, named, self._compiler.compile(program, named)
        return self._last[2]

    def _listing(self, program: Program, run: Run, sources: dict[str, str]) -> Outcome:
        session = run.session
        assert session
        build = self._tester.build(session.suite, sources)
        shape = json.dumps(build.shape)
        # Whatever a stand-in cannot be for these tests shows now, and never in a student's run.
        errors = build.errors or self._apart(session.suite._replace(shape=shape)).errors
        reply: dict[str, object] = {"values": [], "found": [], "shape": shape}
        if not errors:
            self._sandbox.scratch.prepare(_at_the_top(program), run)
            files = _under(session.roots, test_sources(session.suite))
            order = self._order(build, files, hidden=())
            ended = Attempt(self._tester, self._sandbox, None).listing(order, run.limits)
            if isinstance(ended, Outcome):
                return ended
            reply["found"] = ended.get("found", [])
            errors = [["", None, ended["crash"], ""]] if "crash" in ended else []
        reply["errors"] = [
            [file, line if file else None, " ".join(cause.split())]
            for file, line, cause, _ in errors
        ]
        return Outcome(Stop.ENDED, json.dumps(reply))

    def _apart(self, suite: Suite) -> Build:
        shape = json.loads(suite.shape)
        return self._tester.build(suite, shape["sources"], shape["types"])

    def _attempt(
        self,
        program: Program,
        run: Run,
        classes: dict[str, Any],
        sources: dict[str, str],
        known: dict[Test, Outcome],
        tests: Sequence[Test],
    ) -> Iterator[Outcome]:
        """Yields outcomes in the order of `tests`. `known` keeps those that JUnit ran earlier."""
        session = run.session
        assert session
        suite = session.suite
        while tests[0] not in known:
            build = self._tester.build(suite, sources) if session.direct else self._apart(suite)
            if build.errors:
                raise GraderError(told("junit_uncompiled"))
            left = [test for test in tests if test not in known]
            with closing(self._outcomes(program, run, classes, build, left)) as outcomes:
                known.update(outcomes)
        yield from map(known.__getitem__, takewhile(known.__contains__, tests))

    def _outcomes(
        self, program: Program, run: Run, classes: dict[str, Any], build: Build, tests: list[Test]
    ) -> Generator[tuple[Test, Outcome], None, None]:
        session = run.session
        assert session
        self._sandbox.scratch.prepare(_at_the_top(program), run)
        solution = None if session.direct else self._solution(max(t.limits.memory for t in tests))
        if solution:
            start = {"program": classes, "types": build.order["types"], "seed": run.seed}
            solution.tell(json.dumps(_NO_CONSOLE | start).encode())
            solution.await_idle(seconds=60)  # Or its start would count against a test's timeout.
        attempt = Attempt(self._tester, self._sandbox, solution)
        files = {test.name.partition("::")[0] for test in tests}
        order = self._order(build, files, session.suite.hidden if run.shown else ())
        try:
            yield from attempt.outcomes(order, tests)
        finally:
            if solution:
                solution.end()
            attempt.end()

    def _solution(self, memory: int) -> SolutionWire:
        sandbox, tell = self._sandbox, self._tester.wire.tell
        jvm = Jvm(
            self._jdk,
            sandbox,
            memory,
            ["-Xss16m", "-ea", "-cp", sandbox.tools, "grader.Served", sandbox.scratch.root],
            cwd=sandbox.scratch.root,
            links=False,
            piped=lambda child: SolutionWire(child, tell),
        )
        return cast(SolutionWire, jvm.piped)

    def _order(
        self, build: Build, files: Collection[str], hidden: Sequence[str]
    ) -> dict[str, object]:
        are_strangers = bool(self._sandbox.unconfined and unprivileged_user())
        return build.order | {"files": sorted(files), "hidden": hidden, "strangers": are_strangers}


def _named_by(suite: Suite) -> list[str]:
    """Returns the names by which the tests may ask for a type of the solution's."""
    sources = test_sources(suite).values()
    names = {name for source in sources for name in identifiers(source)}
    if not suite.shape:
        return sorted(names.difference(*map(top_types, sources)))
    shaped = (re.split(r"[.$]", name)[-1] for name in json.loads(suite.shape)["types"])
    return sorted(names.intersection(shaped))


def _under(roots: Sequence[str], files: Collection[str]) -> list[str]:
    return [f for f in files if any(r == "." or f"{f}/".startswith(f"{r}/") for r in roots)]


def _at_the_top(program: Program) -> Program:
    """Returns the program with its entry's folder as the top, where both JVMs work."""
    folder = posixpath.join(posixpath.dirname(program.entry), "")
    beside = {p.removeprefix(folder): d for p, d in program.files.items() if p.startswith(folder)}
    files = beside | {
        p: d for p, d in program.files.items() if not p.startswith(folder) and p not in beside
    }
    return program._replace(files=files, entry=posixpath.basename(program.entry))
