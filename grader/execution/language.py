"""What a programming language must offer, and the languages that there are."""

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
        return host.run(program, run)

    def close(self) -> None:
        for host in self._hosts.values():
            host.close()
