"""The BlueJ project of a handout, and the practice set in the form that its `Check` reads."""

from collections.abc import Iterator
from pathlib import Path

from grader.feedback.sizes import weight
from grader.feedback.stored_key import StoredKey
from grader.handout.starters import BASE_CLASS, is_puzzle, java_class
from grader.judging.key import Task
from grader.judging.shapes import names_of
from grader.selfcheck.material import SLOWER
from grader.wording import Wording, catalogue

_FILES = Path(__file__).with_name("files")
_FORMAT = "1"


def bluej_tools(stored: StoredKey, words: Wording) -> dict[str, bytes]:
    files = {"package.bluej": b"#BlueJ package file\nproject.charset=UTF-8\n"}
    if puzzles := [task for task in stored.key.tasks if any(map(is_puzzle, task.parts))]:
        files |= {
            name: (_FILES / name).read_bytes() for name in ("Check.java", f"{BASE_CLASS}.java")
        }
        files["practice.txt"] = "".join(map(_row, _rows(puzzles, stored, words))).encode(
            errors="replace"
        )
    return files


def _rows(tasks: list[Task], stored: StoredKey, words: Wording) -> Iterator[tuple[object, ...]]:
    yield "format", _FORMAT
    for key in _WORDS:
        yield "word", key, catalogue(words.lang)[key]
    yield from (("provided", name) for task in tasks for name in task.files)
    for task in tasks:
        yield "task", task.id, java_class(task), task.id, *task.aliases
        for part in filter(is_puzzle, task.parts):
            aids = stored.aids[task.id, part.id]
            cases = sorted(part.counted, key=lambda case: weight(case.given))
            slow = " ".join(map(words.translate, aids.on_speed))
            hint = words.translate(aids.steps[0]) if aids.steps else ""
            names = " ".join(names_of(task, task.parts.index(part)))
            yield "part", words.translate(part.title), names, hint, slow
            for case in cases:
                yield "case", case.text, str(case.expected).strip(), SLOWER * case.run.limits.time
            for name, advice, answers in aids.mistakes:
                given = (answers.get(case.id, "right") or "" for case in cases)
                yield "mistake", name, words.translate(advice or ""), *given


_WORDS = (
    "input",
    "expected",
    "got",
    "passed_of",
    "known_mistake",
    "verdict_timeout",
    "verdict_error",
    "check_same_answer",
    "check_exited",
    "check_hint",
    "check_unwritten",
    "check_not_final",
    "check_all_passed",
    "check_not_begun",
)


def _row(cells: tuple[object, ...]) -> str:
    escapes = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})
    return "\t".join(str(cell).translate(escapes) for cell in cells) + "\n"
