"""Tests each protection for real, against a file, a server and a process of our own."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from grader.errors import GraderError
from grader.execution.model import Call, Executor, Limits, Program, Run, Stop
from grader.execution.reply import read_reply
from grader.wording import told

_LIMITS = Limits(time=2, memory=64, output=1)
_BRIEF = _LIMITS._replace(time=0.1)


def protections(
    executor: Executor, program_of: Callable[[dict[str, bytes], str], Program]
) -> Iterator[tuple[str, bool]]:
    """Yields each protection, and whether it holds."""
    source = Path(__file__).with_name("probes.py").read_bytes()
    program = program_of({"probes.py": source}, "probes.py")

    def succeeds(probe: str, *arguments: object, limits: Limits = _LIMITS) -> bool:
        [outcome] = executor.run(program, [Run((Call(probe, json.dumps(arguments)),), limits)])
        if outcome.stop is Stop.FAILED:
            raise GraderError(told("cannot_run", cause=outcome.printed))
        reply = read_reply(outcome.reply)
        return reply is not None and len(reply.values) == 1

    def tried(probe: str, *arguments: object, limits: Limits = _LIMITS) -> tuple[str, bool]:
        return told(f"probe_{probe}"), not succeeds(probe, *arguments, limits=limits)

    if not succeeds("compute"):
        raise GraderError(told("cannot_run", cause=told("no_answer_at_all")))
    waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as bystander,
    ):
        # Open to every user, so that only confinement can be what protects them.
        os.chmod(folder, 0o777)
        (secret := Path(folder, "secret")).write_text("secret")
        secret.chmod(0o644)
        variable = next((name for name in ("LOGNAME", "OS", "PWD") if name in os.environ), "_")
        yield tried("read", str(secret))
        yield tried("write", str(Path(folder, "new")))
        yield tried("see_variable", variable)
        yield tried("connect", server.getsockname()[1])
        yield tried("inspect", bystander.pid)
        yield tried("send_signal", bystander.pid)
    yield tried("escape")
    yield tried("spin", limits=_BRIEF)
    yield tried("sleep", limits=_BRIEF)
    yield tried("fill_memory")
    yield tried("flood_output")
    yield tried("fill_disk")
    yield tried("multiply")
