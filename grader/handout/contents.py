"""Writes the students' copy of a course."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course.model import Course
from grader.errors import GraderError
from grader.grading.folders import is_model_test
from grader.grading.reference import Reference
from grader.grading.workers import Options, checked_answers, local_runner
from grader.handout.briefs import brief_of
from grader.handout.folder import open_handout, renew
from grader.handout.keys import Keys
from grader.handout.statements import statement_page, written_statement
from grader.handout.templates import filled, set_up
from grader.handout.wheel import own_wheel, requirements
from grader.key.file import FORMAT, KEY_FILE, StoredKey, key_text
from grader.key.model import Task
from grader.key.sessions import suite_of
from grader.kinds.registry import kind_of
from grader.languages.protocol import Brief, Language
from grader.languages.registry import LANGUAGES, is_source, language_of, without_suffix
from grader.text import decode
from grader.wording import Message, Wording, message, told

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
    offers, unstated = {}, []
    for task, practised in zip(answers.key.tasks, stored.key.tasks, strict=True):
        reference = Reference.read(course.folder, task.id)
        briefs.append(brief_of(task, practised, reference, words))
        for part in (p for p in task.parts if p.groups and not practised.part(p.id).groups):
            is_secret = part.checker and not practised.checker
            key = "handout_without_checker" if is_secret else "handout_without"
            lacking.append(message(key, task=task.id, part=part.id))
        for name, data in _starters(task, briefs[-1]):
            if theirs.setdefault(name, data) != data:
                raise GraderError(told("handout_name_twice", file=name))
        offers[task.id] = files = _files_for(task, theirs)
        starters = {
            e: (file, _signatures(file, theirs.get(file, b""))) for e, file in files.items()
        }
        text = written_statement(reference, lang)
        unstated += [task.id] * (not text)
        page = statement_page(practised, task, text, starters, course.title, words)
        tools[f"tasks/{task.id}.html"] = page
    tools |= _tools(stored, offers, briefs, words)
    needed = {n for n in tools if n in _SET_UP or n.startswith("practice/")} - theirs.keys()
    if unstated:
        lacking.append(message("handout_no_statement", tasks=", ".join(unstated), lang=lang))
    return renew(open_handout(folder), tools | theirs, needed) + lacking


def _check_place(course: Course, folder: Path) -> None:
    place = folder.resolve()
    inside = any(place.is_relative_to(course.folder / n) for n in ("reference", "submissions"))
    if inside or course.folder.is_relative_to(place):
        raise GraderError(told("handout_among_answers", folder=str(folder)))


def _tools(
    stored: StoredKey, offers: dict[str, dict[Language, str]], briefs: list[Brief], words: Wording
) -> dict[str, bytes]:
    name, wheel = own_wheel()
    title = " ".join(words.translate(stored.key.title).split())
    offered = [each for each in LANGUAGES if any(each in files for files in offers.values())]
    readme = filled(
        f"README.{words.lang}.md",
        title=title,
        languages=[each.name for each in offered],
        tasks=[(id_, [files.get(each) for each in offered]) for id_, files in offers.items()],
        first=next(iter(offers[stored.key.tasks[0].id].values())),
        own_input=_own_input(stored.key.tasks, offers),
        guides=list(filter(None, (each.kit.guide(briefs, words) for each in LANGUAGES))),
    )
    marker = f"# {words('handout_reads', file=KEY_FILE)}\n"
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


def _own_input(tasks: Sequence[Task], offers: dict[str, dict[Language, str]]) -> tuple[str, str]:
    """Returns a file, and a call for `--input` that any shell takes, or "" if it takes a text."""
    for task, part in ((t, p) for t in tasks for p in t.parts if p.cases):
        language, file = next(iter(offers[task.id].items()))
        like = part.cases[len(part.cases) // 2]
        if form := kind_of(task, part).own_input(like, language.voice):
            example = str(dict(form.fields).get("example", ""))
            if not example or re.fullmatch(r"[^\"$`!%|\\…]{1,70}", example):
                return file, example
    return "", ""


def _files_for(task: Task, starters: dict[str, bytes]) -> dict[Language, str]:
    """Returns the file to write for each language that has a starter, or that the tests demand."""
    suite, files = suite_of(task), {each: _file_for(task, each) for each in LANGUAGES}
    offered = [e for e in LANGUAGES if files[e] in starters or (suite and suite.language == e.name)]
    return {each: files[each] for each in offered or LANGUAGES[:1]}


def _signatures(file: str, starter: bytes) -> str:
    """Returns a starter for reading. A notebook is read in its own program."""
    return "" if language_of(file).from_notebook(file, starter) else (decode(starter) or "").strip()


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
        can_answer = language.has_tables or not any(part.has_tables for part in task.parts)
        if brief.subjects and can_answer and not has_own and (starter := kit.starter(brief)):
            files[language.file_name(task.id)] = starter.encode()
        examples = {n: d for n, d in kit.examples(brief).items() if n not in task.starters}
        for name, data in (files | examples).items():
            yield kit.folder + name, data
