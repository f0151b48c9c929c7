"""Writes a course's autograder for Gradescope. It grades by a stored answer key."""

from fractions import Fraction
from pathlib import Path

from grader.course.model import Course
from grader.grading.workers import Options, checked_answers, local_runner
from grader.handout.keys import Keys
from grader.handout.templates import filled, set_up
from grader.handout.wheel import own_wheel, requirements
from grader.key.file import key_text
from grader.writing.files import require_file, write_file
from grader.zips import is_own_zip, zipped


def write_autograder(course: Course, file: Path, lang: str) -> Fraction:
    """Writes the zip, and returns the points that it can give, without bonus."""
    require_file(file, _is_autograder)
    with local_runner(course, Options(cache=True)) as runner:
        stored = Keys(course, checked_answers(course, runner), runner, lang).for_grading()
    name, wheel = own_wheel()
    files = {
        "setup.sh": set_up("setup.sh", stored.versions),
        "run_autograder": filled("run_autograder"),
        "requirements.txt": requirements(name, stored.packages),
        "answer-key.json": key_text(stored).encode(),
        name: wheel,
    }
    write_file(file, zipped(files), _is_autograder)
    groups = (group for task in stored.key.tasks for part in task.parts for group in part.groups)
    return sum((group.points for group in groups if not group.bonus), Fraction(0))


def _is_autograder(data: bytes) -> bool:
    return is_own_zip(data, ("setup.sh", "run_autograder", "answer-key.json"))
