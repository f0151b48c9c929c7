"""Chooses the tests that a handout may hold, and the files that go with them."""

import posixpath
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from grader.execution.model import Suite
from grader.feedback.attempts import RIGHT
from grader.feedback.fresh import Fresh
from grader.grading.reference import Reference
from grader.grading.runner import Runner
from grader.grading.solutions import teachers_exam
from grader.key.model import Aids, Case, KnownMistake, Part, Task
from grader.key.sessions import only_tests, suite_of, tests_of
from grader.kinds.trial import PASSED
from grader.languages.registry import is_source
from grader.text import stem_of, words_in
from grader.wording import Message, message


class Public(NamedTuple):
    task: Task
    notices: list[Message]


def without_hidden_tests(task: Task, reference: Reference, runner: Runner) -> Public:
    """Returns the task with the visible tests that run without any hidden one's files."""
    if (whole := suite_of(task)) is None:
        return Public(task, [])
    folder, visible = f"{reference.name}/tests", [c for c in tests_of(task) if c.run.shown]
    hidden = {*whole.hidden, *(_file(c) for c in tests_of(task) if not c.run.shown)}
    mixed = dict.fromkeys(_file(case) for case in visible if _file(case) in hidden)
    notices = [message("handout_mixed_tests", file=f"{folder}/{file}") for file in mixed]
    apart = [case for case in visible if _file(case) not in hidden]
    kept = apart
    while True:  # Leaving a test out takes its files away, and that can fail another.
        suite, tried = _public_suite(whole, task, kept, hidden, reference), kept
        if (kept := _passed(task, tried, suite, reference, runner)) == tried:
            break
    lost = dict.fromkeys(case.run.test.name for case in apart if case not in kept and case.run.test)
    notices += [message("handout_test_needs", test=f"{folder}/{name}") for name in lost]
    theirs, given = _text(dict(whole.files), hidden), task.files.keys() & dict(whole.files).keys()
    shared = [*(_named_data(dict(suite.files), theirs) if kept else ())]
    shared += sorted(n for n in given.difference(shared) if stem_of(n) in words_in(theirs))
    notices += [message("handout_shared_data", file=f"{folder}/{name}") for name in shared]
    return Public(only_tests(task, kept, suite), notices)


def with_aids(part: Part, evidence: Fresh, steps: tuple[str, ...]) -> Part:
    """Returns a part of tests with what each known mistake does in them."""
    mistakes = []
    for name, hint, answers in evidence.suspects if part.counted else ():
        pairs = zip(part.counted, answers(part.counted), strict=True)
        if wrong := {case.id: answer for case, answer in pairs if answer != RIGHT}:
            mistakes.append(KnownMistake(name, hint, wrong))
    return replace(part, aids=Aids(mistakes=tuple(mistakes), steps=steps))


def _file(case: Case) -> str:
    return case.run.test.name.partition("::")[0] if case.run.test else ""


def _public_suite(
    whole: Suite, task: Task, tests: list[Case], hidden: set[str], reference: Reference
) -> Suite:
    allowed = {name: data for name, data in whole.files if name not in hidden}
    own = list(dict.fromkeys(map(_file, tests)))
    files = reference.language.suites.needed(allowed, own) if own else {}
    # A hook may name a hidden test, to order it or to give it parameters.
    names = {
        shown: {_function(case) for case in tests_of(task) if case.run.shown is shown}
        for shown in (True, False)
    }
    secret = names[False] - names[True]
    texts = [name for name, data in files.items() if b"\0" not in data]  # Not a library's archive.
    telling = {name for name in texts if not secret.isdisjoint(words_in(_text(files, [name])))}
    files = {name: data for name, data in files.items() if name not in telling}
    ours, theirs = _text(files, texts), _text(dict(whole.files), hidden)
    data = {*_named_data(allowed, ours), *_data_in_own_folders(allowed, ours, theirs)}
    files |= {name: allowed[name] for name in data}
    return whole._replace(files=tuple(sorted(files.items())), hidden=())


def _function(case: Case) -> str:
    return case.run.test.name.rpartition("::")[2] if case.run.test else ""


def _text(files: dict[str, bytes], names: Collection[str]) -> str:
    return "\n".join(files[name].decode(errors="replace") for name in names if name in files)


def _named_data(files: dict[str, bytes], code: str) -> Iterator[str]:
    """Yields the data files whose name ends a string in the code, unless two have that name."""
    names = [posixpath.basename(path) for path in files]
    for path in (path for path in files if not is_source(path)):
        name = name if names.count(name := posixpath.basename(path)) == 1 else path
        if any(f"{before}{name}{quote}" in code for quote in "'\"" for before in (quote, "/")):
            yield path


def _data_in_own_folders(files: dict[str, bytes], ours: str, theirs: str) -> Iterator[str]:
    """Yields the data in folders that the visible tests name, and the hidden ones do not."""
    own, others = words_in(ours), words_in(theirs)
    for path in (path for path in files if "/" in path and not is_source(path)):
        folder = words_in(posixpath.basename(posixpath.dirname(path)))
        is_quoted = any(f"{sign}{word}" in ours for word in folder for sign in "'\"/")
        if is_quoted and folder <= own and not (folder <= others or stem_of(path) in others):
            yield path


def _passed(
    task: Task, tests: list[Case], suite: Suite, reference: Reference, runner: Runner
) -> list[Case]:
    """Returns the tests that the reference still passes with only the suite's files."""
    tried = only_tests(task, tests, suite)
    owners = {case: part for part in tried.parts for case in part.cases if case.run.test}
    parts = [replace(part, rules=None) for part in dict.fromkeys(owners.values())]
    exam = teachers_exam(reference.program(reference.solution), tried, runner, parts)
    judged = exam.judged([(owners[case], case) for case in tests_of(tried)])
    return [case for case, j in zip(tests, judged, strict=True) if j.judgement.finding == PASSED]
