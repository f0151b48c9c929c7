"""Compiles a program in one warm JVM, which is confined like a child and runs no student code."""

import base64
import json
import os
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

from grader.execution.model import Limits, Outcome, Program, Run, Stop
from grader.execution.sandbox import Sandbox
from grader.languages.java.jdk import Jdk
from grader.languages.java.jvm import Jvm, despite_kills
from grader.languages.java.sources import needed_sources, own_source
from grader.stamps import made_once

_MEMORY = 1024
COMPILING = Run((), Limits(time=30, memory=_MEMORY, output=1), shown=True)
QUICK = ("-XX:TieredStopAtLevel=1", "-Xss16m", "-Xmn64m", "-Xms128m")
"""For a JVM that runs javac."""
_COMPILER = ("Compiler", "Rewriter", "Hashing", "Libraries", "Edits", "Json")
_RUNNER = (
    *("Runner", "Invoker", "Convert", "Fields", "Output", "Failures", "Json"),
    *("Feed", "Keyboard", "Streams", "Terminal", "Disk", "Chance", "Threads", "Commands"),
)


class Compiler:
    def __init__(self, jdk: Jdk, sandbox: Sandbox) -> None:
        self._jdk = jdk
        self._sandbox = sandbox
        self._jvm: Jvm | None = None
        self._built: set[tuple[str, ...]] = set()

    def compile(self, program: Program, also: Collection[str] = ()) -> dict[str, Any] | Outcome:
        """Returns the classes by name, with the file of each, or why there are none."""
        self.build_tools(_RUNNER)
        outcome = self._ask(needed_sources(program.files, program.entry, also), redirect=True)
        if outcome.stop is not Stop.ENDED or not outcome.reply:
            raise OSError(f"the Java compiler gave up ({outcome.stop})")
        reply: dict[str, Any] = json.loads(outcome.reply)
        return Outcome(Stop.UNCOMPILED, outcome.reply) if "failure" in reply else reply

    def close(self) -> None:
        jvm, self._jvm = self._jvm, None
        if jvm and jvm.alive:
            jvm.end()

    def build_tools(self, names: tuple[str, ...]) -> None:
        """Puts these classes of our own into the sandbox's tools, once."""
        if names in self._built:
            return
        if names != _COMPILER:
            self.build_tools(_COMPILER)
        self._sandbox.check(self._jdk.readable)
        sources = {f"{name}.java": own_source(f"{name}.java") for name in names}
        make = partial(self._own_classes, sources)
        self._write_tools(made_once(f"java-{names[0]}", (self._jdk.version, sources), make))
        self._built.add(names)

    def _own_classes(self, sources: dict[str, str]) -> dict[str, bytes]:
        outcome = self._ask(sources, redirect=False)
        classes = json.loads(outcome.reply or "{}").get("classes")
        if not classes:
            raise OSError(f"this JDK cannot compile the grader: {outcome.reply or outcome.printed}")
        return {f"{n.replace('.', '/')}.class": base64.b64decode(c) for n, c in classes.items()}

    def _ask(self, sources: dict[str, str], redirect: bool) -> Outcome:
        return despite_kills(lambda: self._ask_once(sources, redirect), self.close)

    def _ask_once(self, sources: dict[str, str], redirect: bool) -> Outcome:
        tools = self._sandbox.tools
        if self._jvm is None or not self._jvm.alive:
            if _COMPILER in self._built:
                arguments = [*QUICK, "-cp", tools, "grader.Compiler", tools]
            else:
                file = "grader/Compiler.java"  # Since Java 22, the folder must fit the package.
                self._write_tools({file: _as_one_file(_COMPILER).encode()})
                arguments = [*QUICK, os.path.join(tools, file), tools]
            self._jvm = Jvm(self._jdk, self._sandbox, _MEMORY, arguments, cwd=tools)
        return self._jvm.ask({"sources": sources, "redirect": redirect}, COMPILING)

    def _write_tools(self, files: dict[str, bytes]) -> None:
        for name, data in files.items():
            path = Path(self._sandbox.tools, name)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
            path.parent.chmod(0o755)
            path.chmod(0o644)


def _as_one_file(names: tuple[str, ...]) -> str:
    """Returns our own classes in one source, since Java 17 launches no more than one file."""
    lines = [line for name in names for line in own_source(f"{name}.java").splitlines()]
    head = dict.fromkeys(line for line in lines if line.startswith(("package ", "import ")))
    return "\n".join([*head, *(line for line in lines if line not in head)])
