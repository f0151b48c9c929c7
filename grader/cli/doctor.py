"""`grader doctor`."""

import platform
from contextlib import closing

from grader.cli.terminal import say
from grader.errors import GraderError
from grader.execution.model import Setup
from grader.execution.pool import Pool
from grader.execution.selftest import protections


def run() -> None:
    with closing(Pool(Setup(), jobs=1)) as pool:
        try:
            _report(pool)
        except GraderError as error:
            say(str(error))


def _report(pool: Pool) -> None:
    results = list(protections(pool))
    say(f"Python {platform.python_version()} works. Student code:")
    for protection, holds in results:
        say(f"  {'yes' if holds else 'NO '}  {protection}")
    if reason := pool.runtime.unconfined:
        say(f"Not confined: {reason}. `grader grade` needs --trust here.")
    else:
        say(f"Confined: {pool.runtime.protection}.")
