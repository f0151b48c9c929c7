"""The warm JVM that compiles and runs the tests. No student's code ever enters it."""

import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

from grader.errors import GraderError
from grader.execution.model import Suite
from grader.execution.sandbox import Sandbox
from grader.execution.scratch import remove
from grader.languages.java.compiler import QUICK
from grader.languages.java.jdk import Jdk
from grader.languages.java.junit.jars import find_jars
from grader.languages.java.junit.wire import TestsWire
from grader.languages.java.jvm import Jvm
from grader.languages.java.sources import own_source
from grader.stamps import digest
from grader.wording import told

MEMORY = 1024
_COMPILING_SECONDS = 300
_LEAVING_SECONDS = 10
_MOST_USES = 300
"""Libraries keep hold of old class loaders, so the JVM is not kept for ever."""


class Build(NamedTuple):
    order: dict[str, object]
    """What each order to run these tests must say."""
    errors: list[list[Any]]
    """Each is a test file or "", a line, a message, and javac's code for it."""
    shape: dict[str, Any]
    """The sources and the names of stand-ins for what the tests were compiled with."""


def test_sources(suite: Suite) -> dict[str, str]:
    files = ((name, data) for name, data in suite.files if name.endswith(".java"))
    return {name: data.decode(errors="replace") for name, data in files}


class Tester:
    wire: TestsWire

    def __init__(self, jdk: Jdk, sandbox: Sandbox) -> None:
        self._jdk, self._sandbox = jdk, sandbox
        self._jvm: Jvm | None = None
        self._builds: dict[str, Build] = {}
        self._readable: set[str] = set()
        self._uses = 0

    def build(
        self, suite: Suite, sources: Mapping[str, str], types: Sequence[str] | None = None
    ) -> Build:
        """Returns the tests compiled with the stand-ins of these `types`, or with the reference."""
        self._uses += 1
        if self._jvm and (self.wire.has_ended or self._uses > _MOST_USES):
            self.close()
        folder = Path(self._sandbox.private, f"junit-{digest(suite.files).hex()[:16]}")
        key = digest((folder.name, sorted(sources.items()))).hex()
        if not folder.exists():
            _write_data(suite, folder)
        if key not in self._builds:
            jars = list(map(str, find_jars(sorted(folder.rglob("*.jar")))))
            self._start([jar for jar in jars if not Path(jar).is_relative_to(folder)])
            shared: dict[str, object] = {"build": key, "jars": jars}
            reply = self._compile(shared, test_sources(suite), sources, types)
            resources = [str(each) for each in (folder, folder / "resources") if each.is_dir()]
            order = shared | {"resources": resources, "types": types or []}
            self._builds[key] = Build(order, reply["errors"], reply["shape"])
        return self._builds[key]

    def leave_session(self) -> None:
        """Has the tests that are left run out without a solution, so that the JVM can stay."""
        self.wire.solution = None
        self.wire.tell(b"x")
        if self._last_event(_LEAVING_SECONDS) is None:
            self.close()

    def close(self) -> None:
        jvm, self._jvm = self._jvm, None
        self._builds.clear()
        self._uses = 0
        if jvm:
            jvm.end()

    def _compile(
        self,
        shared: dict[str, object],
        tests: dict[str, str],
        sources: Mapping[str, str],
        types: Sequence[str] | None,
    ) -> dict[str, Any]:
        driver = own_source("junit/Driver.java")
        self.wire.order("build", **shared, tests=tests, sources=sources, types=types, driver=driver)
        reply = self._last_event(_COMPILING_SECONDS) or {}
        if "crash" in reply:
            raise GraderError(told("junit_compiler_failed", cause=reply["crash"]))
        if "errors" not in reply:
            raise GraderError(told("junit_gave_up"))
        for _, _, cause, code in reply["errors"]:
            if code == "compiler.err.doesnt.exist":  # Not an answer to keep: a jar may yet come.
                raise GraderError(told("junit_library", cause=cause))
        return reply

    def _last_event(self, seconds: float) -> dict[str, Any] | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self.wire.has_ended:
            event = self.wire.event() or {}
            if event.get("event") == "done":
                return event
            if event.get("event") == "finished":
                self.wire.order("go on")
        return None

    def _start(self, jars: Sequence[str]) -> None:
        if self._jvm and self._readable.issuperset(jars):
            return
        self.close()
        self._readable.update(jars)
        sandbox = self._sandbox
        self._jvm = Jvm(
            self._jdk,
            sandbox,
            MEMORY,
            [*QUICK, "-cp", sandbox.tools, "grader.Tests", sandbox.tools],
            cwd=sandbox.scratch.root,
            private=[sandbox.private, *self._readable],
            piped=TestsWire,
        )
        self.wire = cast(TestsWire, self._jvm.piped)


def _write_data(suite: Suite, folder: Path) -> None:
    """Writes the jars and resources. The tests themselves never lie on the disk."""
    try:
        os.mkdir(folder)
        for name, data in suite.files:
            if not name.endswith(".java"):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
    except OSError:
        remove(str(folder))
        raise
