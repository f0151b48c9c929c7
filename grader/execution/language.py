"""What a programming language must offer, and the languages that there are."""

import json
import posixpath
from typing import Protocol

from grader.execution.java.jdk import find_jdk
from grader.execution.model import Language, Outcome, Program, Run, Setup
from grader.execution.python.host import Python
from grader.execution.sandbox import Sandbox


class Host(Protocol):
    """Runs the programs of one language in a sandbox."""

    def run(self, program: Program, run: Run) -> Outcome: ...

    def release(self) -> None:
        """End every process that has run student code: the scratch folder changes hands."""

    def close(self) -> None:
        """End every process. The host can still be used afterwards."""


class Hosts:
    def __init__(self, setup: Setup, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._jdk = find_jdk()
        python = Python(setup, sandbox)
        self._hosts: dict[Language, Host] = {Language.PYTHON: python}
        self._current: Host = python
        self.versions = ((Language.PYTHON, python.version),) + (
            ((Language.JAVA, self._jdk.version),) if self._jdk else ()
        )

    def run(self, program: Program, run: Run) -> Outcome:
        if program.language not in self._hosts:
            from grader.execution.java.host import Java

            if self._jdk is None:
                raise OSError("this worker has no JDK")
            self._hosts[Language.JAVA] = Java(self._jdk, self._sandbox)
        if (host := self._hosts[program.language]) is not self._current:
            self._current.release()
            self._current = host
        return self._with_files(host, program, run) if run.console else host.run(program, run)

    def _with_files(self, host: Host, program: Program, run: Run) -> Outcome:
        assert run.console
        folder = posixpath.dirname(program.entry)
        given = {
            posixpath.join(folder, name): text.encode(errors="replace")
            for name, text in run.console.files
        }
        outcome = host.run(program._replace(files=program.files | given) if given else program, run)
        if not run.console.collect:
            return outcome
        host.release()
        read = self._sandbox.scratch.read
        files = {name: read(posixpath.join(folder, name)) for name in run.console.collect}
        return outcome._replace(files=json.dumps(files))

    def close(self) -> None:
        for host in self._hosts.values():
            host.close()
