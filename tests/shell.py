"""Runs the commands that a page or a workflow gives, as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml


def blocks(page):
    return re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def workflow_steps(file, job):
    return [
        step["run"]
        for step in yaml.safe_load(file.read_text())["jobs"][job]["steps"]
        if "run" in step
    ]


def sh(script, folder, venv=None, status=0, **env):
    """With the commands of `venv`, or of the tests' own environment."""
    tools = venv / "bin" if venv else Path(sys.executable).parent
    env = {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}", "BROWSER": "true", **env}
    outside = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GITHUB", "PYTEST"))
    }
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        env=outside | env,
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), (
        done.stdout + done.stderr
    )
    return done.stdout + done.stderr
