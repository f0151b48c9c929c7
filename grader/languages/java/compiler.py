"""One warm compiler a worker. It is confined like a child, and runs no student code."""

import base64
import json
import os
from typing import Any

from grader.execution.model import Limits, Outcome, Run, Stop
from grader.execution.sandbox import Sandbox
from grader.languages.java.jdk import Jdk
from grader.languages.java.jvm import Jvm, write_tools
from grader.languages.java.sources import inside

_RUN = Run((), Limits(time=30, memory=1024, output=1))
_RUNNER = ("Runner", "Invoker", "Convert", "Feed", "Output", "Failures", "Json")


class Compiler:
    def __init__(self, jdk: Jdk, sandbox: Sandbox) -> None:
        self._jdk = jdk
        self._sandbox = sandbox
        self._jvm: Jvm | None = None
        self._has_runner = False

    def compile(self, sources: dict[str, str]) -> dict[str, Any] | Outcome:
        """The classes by name and the first source's own classes, or why there are none."""
        if not self._has_runner:
            self._build_runner()
        outcome = self._ask(sources, redirect=True)
        if outcome.stop is not Stop.ENDED or not outcome.reply:
            raise OSError(f"the Java compiler gave up ({outcome.stop})")
        reply: dict[str, Any] = json.loads(outcome.reply)
        return Outcome(Stop.UNCOMPILED, outcome.reply) if "failure" in reply else reply

    def close(self) -> None:
        if self._jvm:
            self._jvm.end()

    def _build_runner(self) -> None:
        self._sandbox.check(self._jdk.readable)
        outcome = self._ask({f"{name}.java": inside(f"{name}.java") for name in _RUNNER}, False)
        classes = json.loads(outcome.reply or "{}").get("classes")
        if not classes:
            raise OSError(f"this JDK cannot compile the grader: {outcome.reply or outcome.printed}")
        files = {f"{n.replace('.', '/')}.class": base64.b64decode(c) for n, c in classes.items()}
        write_tools(self._sandbox.tools, files)
        self._has_runner = True

    def _ask(self, sources: dict[str, str], redirect: bool) -> Outcome:
        tools = self._sandbox.tools
        if self._jvm is None or not self._jvm.alive:
            # Java 17 launches only a single source file, so the two are joined.
            json_class = inside("Json.java").partition("\nfinal class")
            joined = inside("Compiler.java") + "".join(json_class[1:])
            write_tools(tools, {"Compiler.java": joined.encode()})
            quick = ("-XX:TieredStopAtLevel=1", "-Xss16m", "-Xmn64m", "-Xms128m")
            arguments = [*quick, os.path.join(tools, "Compiler.java"), tools]
            self._jvm = Jvm(self._jdk, self._sandbox, _RUN.limits.memory, arguments, tools)
        return self._jvm.ask({"sources": sources, "redirect": redirect}, _RUN)
