"""`grader handout`, `grader gradescope` and `grader init --ci`."""

from pathlib import Path

from grader.cli.terminal import say, warn
from grader.grading.workers import checked_course
from grader.handout.ci import write_ci
from grader.handout.contents import write_handout
from grader.handout.gradescope import write_autograder
from grader.wording import Wording


def handout(course_folder: Path, folder: Path, lang: str | None) -> None:
    course = checked_course(course_folder)
    words = Wording(str(lang or course.settings.lang))
    for notice in write_handout(course, folder, words.lang):
        warn(words(notice))
    say(words("handout_written", folder=str(folder)))


def gradescope(course_folder: Path, file: Path, lang: str | None) -> None:
    course = checked_course(course_folder)
    words = Wording(str(lang or course.settings.lang))
    points = write_autograder(course, file, words.lang)
    say(words("autograder_written", file=str(file), points=points))


def workflows(course_folder: Path) -> None:
    for file in write_ci(checked_course(course_folder)):
        say(f"Kept {file} as it is.")
    say("Commit ci/, .github/ and .gitlab-ci.yml, and keep the repository private.")
