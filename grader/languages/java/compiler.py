"""Compiles a program in one warm JVM, which is confined like a child and runs no student code."""

import base64
import json
import os
import re
from importlib.resources import files as package_files
from pathlib import Path
from typing import Any

from grader.execution.model import Limits, Outcome, Program, Run, Stop
from grader.execution.sandbox import Sandbox
from grader.languages.java.jdk import Jdk
from grader.languages.java.jvm import Jvm
from grader.languages.java.text import java_code, java_types

_MEMORY = 1024
COMPILING = Run((), Limits(time=30, memory=_MEMORY, output=1), shown=True)
_RUNNER = ("Runner", "Invoker", "Convert", "Feed", "Output", "Failures", "Json")
_EXTENDS = re.compile(r"\bclass\s+\w+\s+extends\s+(\w+)")
_SCHOOL_BASE = re.compile(r"(aoc|advent)\w*|\w*\d{4}", re.IGNORECASE)


class Compiler:
    def __init__(self, jdk: Jdk, sandbox: Sandbox) -> None:
        self._jdk = jdk
        self._sandbox = sandbox
        self._jvm: Jvm | None = None
        self._has_runner = False

    def compile(self, program: Program) -> dict[str, Any] | Outcome:
        """Returns the classes by name, with the file of each, or why there are none."""
        if not self._has_runner:
            self._build_runner()
        outcome = self._ask(_needed_sources(program.files, program.entry), redirect=True)
        if outcome.stop is not Stop.ENDED or not outcome.reply:
            raise OSError(f"the Java compiler gave up ({outcome.stop})")
        reply: dict[str, Any] = json.loads(outcome.reply)
        return Outcome(Stop.UNCOMPILED, outcome.reply) if "failure" in reply else reply

    def close(self) -> None:
        if self._jvm:
            self._jvm.end()

    def _build_runner(self) -> None:
        self._sandbox.check(self._jdk.readable)
        outcome = self._ask({f"{name}.java": _inside(f"{name}.java") for name in _RUNNER}, False)
        classes = json.loads(outcome.reply or "{}").get("classes")
        if not classes:
            raise OSError(f"this JDK cannot compile the grader: {outcome.reply or outcome.printed}")
        files = {f"{n.replace('.', '/')}.class": base64.b64decode(c) for n, c in classes.items()}
        self._write_tools(files)
        self._has_runner = True

    def _ask(self, sources: dict[str, str], redirect: bool) -> Outcome:
        tools = self._sandbox.tools
        if self._jvm is None or not self._jvm.alive:
            # Java 17 launches only a single source file, so the two are joined.
            json_class = _inside("Json.java").partition("\nfinal class")
            joined = _inside("Compiler.java") + "".join(json_class[1:])
            self._write_tools({"Compiler.java": joined.encode()})
            quick = ("-XX:TieredStopAtLevel=1", "-Xss16m", "-Xmn64m", "-Xms128m")
            arguments = [*quick, os.path.join(tools, "Compiler.java"), tools]
            self._jvm = Jvm(self._jdk, self._sandbox, _MEMORY, arguments, cwd=tools)
        return self._jvm.ask({"sources": sources, "redirect": redirect}, COMPILING)

    def _write_tools(self, files: dict[str, bytes]) -> None:
        for name, data in files.items():
            path = Path(self._sandbox.tools, name)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
            path.parent.chmod(0o755)
            path.chmod(0o644)


def _inside(name: str) -> str:
    return package_files(__package__).joinpath("inside", name).read_text("utf-8")


def _needed_sources(files: dict[str, bytes], entry: str) -> dict[str, str]:
    """Returns the entry first, then the files whose types it names, and so on."""
    # No others, so that a broken file beside the entry does no harm.
    texts = {
        path: data.decode(errors="replace")
        for path, data in files.items()
        if path.lower().endswith((".java", ".java.txt"))
    }
    codes = {path: java_code(text) for path, text in texts.items()}
    # Where a class exists twice, as in one project a task, the copy nearest the entry counts.
    nearest_last = sorted(codes, key=lambda p: (len(os.path.commonpath([p, entry])), -len(p)))
    homes = {name: path for path in (*nearest_last, entry) for name in java_types(codes[path])}
    needed = [entry]
    for path in needed:
        own = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", codes[path]))
        own |= set(re.findall(r"\bimport\s+javax?\.[\w.]*\.(\w+)", codes[path]))
        names = sorted(set(re.findall(r"\w+", codes[path])) - own)
        needed += {homes[n]: None for n in names if n in homes and homes[n] not in needed}
    chosen = {path: texts[path] for path in needed}
    for path in needed:
        for base in _EXTENDS.findall(codes[path]):
            if base not in homes and _is_school_base(base, codes[path]):
                package = "".join(re.findall(r"\bpackage\s+[\w.]+\s*;", codes[path])[:1])
                chosen[f"{base}.provided"] = package + _inside("Base.java").replace("Base", base)
    return chosen


def _is_school_base(name: str, code: str) -> bool:
    if re.search(rf"\b(class\s+|import\s[\w.]+\.){name}\b", code):
        return False
    is_library = name in ("Thread", "Object") or name.endswith(("Exception", "Error"))
    return bool(_SCHOOL_BASE.fullmatch(name)) or ("inputLines" in code and not is_library)
