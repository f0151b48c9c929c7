"""Writes the students' copy of a course."""

import json
from collections.abc import Iterator
from pathlib import Path

from grader.course.model import Course
from grader.errors import GraderError
from grader.feedback.revealing import unanswered
from grader.feedback.stored_key import FORMAT, StoredKey, key_text
from grader.handout.bluej import bluej_tools
from grader.handout.keys import Keys
from grader.handout.renewing import renew
from grader.handout.starters import is_puzzle, java_class, java_starter, python_starter
from grader.handout.templates import filled
from grader.handout.wheel import own_wheel, requirements
from grader.intake.starters import KEY_FILE
from grader.judging.key import Task
from grader.judging.reference import SOLUTION, Reference
from grader.pages.render import Pages
from grader.pages.statement import PartStatement, Statement
from grader.session import Options, checked_answers, local_runner
from grader.text import decode
from grader.wording import LANGUAGES, Message, Wording, message

Files = dict[str, bytes]


def write_handout(course: Course, folder: Path, lang: str) -> list[Message]:
    """Returns what the teacher should know."""
    _check_place(course, folder)
    words = Wording(lang)
    with local_runner(course, Options(cache=True)) as runner:
        answers = checked_answers(course, runner)
        stored = Keys(course, answers, runner, lang).for_practice()
    tools, theirs = _tools(stored, words), {".gitignore": filled("gitignore")}
    for task in answers.key.tasks:
        reference = Reference.read(course.folder, task.id)
        tools[f"tasks/{task.id}.html"] = _statement(task, reference, stored, words)
        for name, data in _starters(task, reference, words):
            if theirs.setdefault(name, data) != data:
                raise GraderError(f"Two tasks give students different files named {name}.")
    tools = {name: data for name, data in tools.items() if name not in theirs}
    kept = renew(folder, tools, theirs)
    return [message("handout_kept", file=str(folder / name)) for name in kept] + [
        message("handout_without", task=task.id, part=part.id)
        for task, shown in zip(answers.key.tasks, stored.key.tasks, strict=True)
        for part, practised in zip(task.parts, shown.parts, strict=True)
        if part.groups and not practised.groups
    ]


def _check_place(course: Course, folder: Path) -> None:
    place = folder.resolve()
    inside = any(place.is_relative_to(course.folder / n) for n in ("reference", "submissions"))
    if inside or course.folder.is_relative_to(place):
        raise GraderError(f"{folder}: a handout needs a folder of its own, apart from the answers.")
    visible = [each for each in place.glob("*") if not each.name.startswith(".")]
    if visible and not (place / KEY_FILE).exists():
        raise GraderError(
            f"{folder}: is neither empty nor an earlier handout. Nothing was written."
        )


def _tools(stored: StoredKey, words: Wording) -> Files:
    name, wheel = own_wheel()
    tasks = stored.key.tasks
    title = " ".join(words.translate(stored.key.title).split())
    java = bluej_tools(stored, words)
    readme = filled(
        f"README.{words.lang}.md",
        title=title,
        tasks=[(task.id, java_class(task)) for task in tasks],
        has_check="Check.java" in java,
    )
    marker = f"# The students' copy of a course. `grader check` and `pytest` read {KEY_FILE}.\n"
    marker += f"handout: {FORMAT}\ntitle: {json.dumps(title, ensure_ascii=False)}\n"
    versions = {"python": stored.versions["Python"], "java": stored.versions.get("Java", "17")}
    return {
        "README.md": readme,
        "tasks.yaml": marker.encode(),
        "requirements.txt": requirements(f"practice/{name}", stored.packages),
        KEY_FILE: key_text(stored).encode(),
        f"practice/{name}": wheel,
        ".github/workflows/check.yml": filled("student-github.yml", **versions),
        ".gitlab-ci.yml": filled("student-gitlab.yml", **versions),
    } | {f"java/{name}": data for name, data in java.items()}


def _starters(task: Task, reference: Reference, words: Wording) -> Iterator[tuple[str, bytes]]:
    source = reference.files.get(SOLUTION, b"")
    has_cases = any(part.cases for part in task.parts)
    for name, data in task.starters.items():
        yield (f"java/{name}" if name.endswith(".java") and "/" not in name else name), data
    for name, data in task.files.items():
        yield from ((path, data) for path in (name, f"java/{name}") if _belongs(path))
    if has_cases and not any(name.endswith(".py") for name in task.starters):
        yield f"{task.id}.py", python_starter(task, source, words).encode()
    if has_cases and not any(name.endswith(".java") for name in task.starters):
        yield f"java/{java_class(task)}.java", java_starter(task, source, words).encode()
    puzzles = filter(is_puzzle, task.parts)
    for case in [case for part in puzzles for case in part.cases if case.run.shown][:1]:
        yield f"java/input/{task.id}.txt", case.text.encode(errors="replace")


def _belongs(path: str) -> bool:
    """Data lies beside the code of both languages."""
    return not path.endswith(".py" if path.startswith("java/") else ".java")


def _statement(task: Task, reference: Reference, stored: StoredKey, words: Wording) -> bytes:
    names = (f"statement.{lang}.md" for lang in (words.lang, *LANGUAGES))
    text = next((decode(reference.files[n]) for n in names if n in reference.files), None)
    parts = (
        PartStatement(
            part.title,
            tuple(unanswered(case) for case in part.cases if case.run.shown),
            stored.aids[task.id, part.id].steps,
        )
        for part in task.parts
    )
    statement = Statement(task.title, text or "", tuple(parts))
    return Pages(words).statement(stored.key.title, statement).encode()
