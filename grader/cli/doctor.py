"""`grader doctor`."""

from contextlib import closing
from importlib import import_module
from pkgutil import resolve_name

from grader.cli.terminal import say
from grader.errors import GraderError
from grader.execution.model import Runtime, Setup
from grader.execution.pool import Pool
from grader.execution.selftest import protections
from grader.languages.registry import HOSTS, LANGUAGES, program_of
from grader.wording import in_all_languages, told


def run() -> None:
    import_module("grader.cli.grade")  # What this Python lacks stops us as it stops `grade`.
    with closing(Pool(Setup(HOSTS), jobs=1)) as pool:
        try:
            results = list(protections(pool, program_of))
            runtime = pool.runtime
        except GraderError as error:
            say(error.text)
            return
    _list_languages(runtime)
    say(told("doctor_student_code"))
    for protection, holds in results:
        say(told("doctor_holds" if holds else "doctor_fails", protection=protection))
    if reason := runtime.unconfined:
        say(told("doctor_unconfined", reason=reason))
    else:
        say(told("doctor_confined", protection=runtime.protection))


def _list_languages(runtime: Runtime) -> None:
    versions = dict(runtime.versions)
    for language in LANGUAGES:
        if version := versions.get(language.name):
            say(told("doctor_has", language=language.name, version=version.split()[0]))
        else:
            say(told("doctor_lacks", language=language.name))
        for line in resolve_name(language.whereabouts)() if language.whereabouts else ():
            say(told("doctor_detail", detail=in_all_languages(line)))
