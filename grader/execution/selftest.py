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
            raise GraderError(f"Code cannot be run here: {outcome.printed}")
        reply = read_reply(outcome.reply)
        return reply is not None and len(reply.values) == 1

    if not succeeds("compute"):
        raise GraderError("Code cannot be run here: a right program gave no answer.")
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
        yield "cannot read your files", not succeeds("read", str(secret))
        yield "cannot write outside its folder", not succeeds("write", str(Path(folder, "new")))
        yield "is not given your environment", not succeeds("see_variable", variable)
        yield "cannot use the network", not succeeds("connect", server.getsockname()[1])
        yield "cannot inspect other processes", not succeeds("inspect", bystander.pid)
        yield "cannot signal other processes", not succeeds("send_signal", bystander.pid)
    yield "cannot leave a process behind", not succeeds("escape")
    yield "is limited in CPU time", not succeeds("spin", limits=_BRIEF)
    yield "is limited in wall time", not succeeds("sleep", limits=_BRIEF)
    yield "is limited in memory", not succeeds("fill_memory")
    yield "is limited in output", not succeeds("flood_output")
    yield "is limited in disk space", not succeeds("fill_disk")
    yield "is limited in processes and threads", not succeeds("multiply")
