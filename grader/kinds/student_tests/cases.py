"""Makes a case of each known mistake."""

from collections.abc import Iterator

from grader.errors import Problem
from grader.execution.model import WHOLE_PROGRAM, Call, Run, Tested
from grader.key.model import Case, Input
from grader.kinds.protocol import Author, FoundCases, Slot
from grader.languages.registry import language_of
from grader.wording import told

_LOADING_SECONDS = 2.0
"""For the tests' framework, on top of the part's limit."""


def cases_of(author: Author) -> FoundCases:
    problems = [problem for slot in author.slots for problem in _problems(author, slot)]
    cases = {} if problems else {slot: list(_cases(author, slot)) for slot in author.slots}
    return FoundCases(cases, problems, ())


def _problems(author: Author, slot: Slot) -> Iterator[Problem]:
    language = language_of(author.program.entry)
    source = author.program.files[author.program.entry].decode(errors="replace")
    known = [each.name for each in author.solutions("mistakes")]
    if not language.suites.own_tests_file(author.names[0]):
        yield slot.problem(told("own_tests_language", language=language.name))
    elif not language.reader.routines(source):
        yield slot.problem(told("own_tests_no_functions"))
    elif not known:
        yield slot.problem(told("own_tests_no_mistakes", folder=f"{author.name}/mistakes"))
    else:
        for name in (each for each in slot.mistakes if each not in known):
            yield slot.problem(told("own_tests_unknown", name=name, names=", ".join(known)))


def _cases(author: Author, slot: Slot) -> Iterator[Case]:
    reference = Tested((author.program,), author.names)
    others = (reference.beside(each.program) for each in author.solutions("accepted"))
    controls = (reference, *others)
    limits = slot.limits._replace(time=slot.limits.time + _LOADING_SECONDS)
    for name, program, hint in author.solutions("mistakes"):
        if name in slot.mistakes or not slot.mistakes:
            run = Run((Call(WHOLE_PROGRAM, "[]"),), limits, tested=reference.beside(program))
            hints = getattr(hint, "texts", {})
            yield Case(name, Input(), run, expected=hints, is_text=False, controls=controls)
