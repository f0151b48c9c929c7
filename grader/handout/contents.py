"""Writes the students' copy of a course."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course.model import Course
from grader.errors import GraderError
from grader.grading.disclosure import question
from grader.grading.folders import is_model_test
from grader.grading.reference import Reference
from grader.grading.workers import Options, checked_answers, local_runner
from grader.handout.briefs import brief_of
from grader.handout.folder import MARKER, open_handout, renew
from grader.handout.keys import Keys
from grader.handout.templates import filled, set_up
from grader.handout.wheel import own_wheel, requirements
from grader.key.file import FORMAT, KEY_FILE, StoredKey, key_text
from grader.key.model import Task
from grader.key.sessions import suite_of
from grader.kinds.registry import kind_of
from grader.languages.protocol import Brief, Language
from grader.languages.registry import LANGUAGES, is_source, language_of, without_suffix
from grader.pages.render import Pages, PartStatement
from grader.text import decode
from grader.values.show import SHOWN_LENGTH
from grader.wording import LANGS, Message, Wording, message, told

_SET_UP = ("tasks.yaml", "requirements.txt")


def write_handout(course: Course, folder: Path, lang: str) -> list[Message]:
    """Writes or renews the handout, and returns what the teacher should know."""
    _check_place(course, folder)
    open_handout(folder)
    words = Wording(lang)
    with local_runner(course, Options(cache=True)) as runner:
        answers = checked_answers(course, runner)
        keys = Keys(course, answers, runner, lang)
        stored = keys.for_practice()
    lacking = keys.notices
    tools, theirs, briefs = {}, {".gitignore": filled("gitignore")}, []
    for task, practised in zip(answers.key.tasks, stored.key.tasks, strict=True):
        reference = Reference.read(course.folder, task.id)
        briefs.append(brief_of(task, practised, reference, words))
        tools[f"tasks/{task.id}.html"] = _statement(task, practised, reference, course.title, words)
        for part in (p for p in task.parts if p.groups and not practised.part(p.id).groups):
            lacking.append(message("handout_without", task=task.id, part=part.id))
        for name, data in _starters(task, briefs[-1]):
            if theirs.setdefault(name, data) != data:
                raise GraderError(told("handout_name_twice", file=name))
    tools |= _tools(stored, answers.key.tasks, briefs, words)
    needed = {n for n in tools if n in _SET_UP or n.startswith("practice/")} - theirs.keys()
    return renew(open_handout(folder), tools | theirs, needed) + lacking


def _check_place(course: Course, folder: Path) -> None:
    place = folder.resolve()
    inside = any(place.is_relative_to(course.folder / n) for n in ("reference", "submissions"))
    if inside or course.folder.is_relative_to(place):
        raise GraderError(told("handout_among_answers", folder=str(folder)))


def _tools(
    stored: StoredKey, tasks: Sequence[Task], briefs: list[Brief], words: Wording
) -> dict[str, bytes]:
    name, wheel = own_wheel()
    title = " ".join(words.translate(stored.key.title).split())
    with_starters = [e for e in LANGUAGES if any(b.subjects and e.kit.starter(b) for b in briefs)]
    of_tests = {suite.language for suite in map(suite_of, tasks) if suite}
    offered = [e for e in LANGUAGES if e in with_starters or e.name in of_tests] or LANGUAGES[:1]
    readme = filled(
        f"README.{words.lang}.md",
        title=title,
        languages=[each.name for each in offered],
        tasks=[(task.id, [_file_for(task, each) for each in offered]) for task in tasks],
        guides=list(filter(None, (each.kit.guide(briefs, words) for each in LANGUAGES))),
    )
    marker = f"{MARKER} `grader check` and `pytest` read {KEY_FILE}.\n"
    marker += f"handout: {FORMAT}\ntitle: {json.dumps(title, ensure_ascii=False)}\n"
    return {
        "README.md": readme,
        "tasks.yaml": marker.encode(),
        "requirements.txt": requirements(f"practice/{name}", stored.packages),
        KEY_FILE: key_text(stored).encode(),
        f"practice/{name}": wheel,
        ".github/workflows/check.yml": set_up("student-github.yml", stored.versions),
        ".gitlab-ci.yml": set_up("student-gitlab.yml", stored.versions),
    } | {e.kit.folder + n: d for e in LANGUAGES for n, d in e.kit.tools(briefs, words).items()}


def _file_for(task: Task, language: Language) -> str:
    """Returns the file in which students write, which may be the teacher's notebook."""
    usual = language.file_name(task.id)
    own = (n for n in task.starters if is_source(n) and language_of(n) is language)
    named = [name for name in own if without_suffix(name) == without_suffix(usual)]
    return language.kit.folder + (named[0] if named and usual not in named else usual)


def _starters(task: Task, brief: Brief) -> Iterator[tuple[str, bytes]]:
    """Yields the files that students may edit, each language's in its folder."""
    for name, data in task.starters.items():
        yield (name if "/" in name else language_of(name).kit.folder + name), data
    for language in LANGUAGES:
        kit = language.kit
        others = [each for each in LANGUAGES if each is not language and each.has_calls]
        files = {
            n: d for n, d in task.files.items() if not (is_source(n) and language_of(n) in others)
        }
        own = (name for name in task.starters if not is_model_test(name, task.id))
        has_own = any(is_source(name) and language_of(name) is language for name in own)
        if brief.subjects and not has_own and (starter := kit.starter(brief)):
            files[language.file_name(task.id)] = starter.encode()
        examples = {n: d for n, d in kit.examples(brief).items() if n not in task.starters}
        for name, data in (files | examples).items():
            yield kit.folder + name, data


def _statement(
    task: Task, practised: Task, reference: Reference, title: str, words: Wording
) -> bytes:
    names = (f"statement.{lang}.md" for lang in (words.lang, *LANGS))
    text = next((decode(reference.files[n]) for n in names if n in reference.files), None)
    parts = []
    for part in task.parts:
        kind, cases = kind_of(task, part), (case for case in part.cases if case.run.shown)
        examples = tuple(question(kind, case, LANGUAGES[0], SHOWN_LENGTH) for case in cases)
        if not kind.has_inputs:  # A test with parameters is many cases with one source.
            examples = tuple(dict.fromkeys(each for each in examples if each.source))
        parts.append(PartStatement(part.title, examples, practised.part(part.id).aids.steps))
    return Pages(words).statement(title, task.title, text or "", parts).encode()
