"""`grader doctor`."""

from contextlib import closing

from grader.cli.terminal import say
from grader.errors import GraderError
from grader.execution.model import Setup
from grader.execution.pool import Pool
from grader.execution.selftest import protections
from grader.languages.registry import HOSTS, LANGUAGES, program_of


def run() -> None:
    with closing(Pool(Setup(HOSTS), jobs=1)) as pool:
        try:
            results = list(protections(pool, program_of))
            runtime = pool.runtime
        except GraderError as error:
            say(str(error))
            return
    versions = dict(runtime.versions)
    for name in (language.name for language in LANGUAGES):
        say(f"{name} {versions[name].split()[0]} is there." if name in versions else f"No {name}.")
    say("Student code:")
    for protection, holds in results:
        say(f"  {'yes' if holds else 'NO '}  {protection}")
    if reason := runtime.unconfined:
        say(f"Not confined: {reason}. `grader grade` needs --trust here.")
    else:
        say(f"Confined: {runtime.protection}.")
