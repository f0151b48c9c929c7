"""`grader replay`."""

from pathlib import Path

from grader.classroom.replay import Replay, replay
from grader.classroom.students import Request
from grader.cli.terminal import say, speak
from grader.errors import GRADER_ERROR
from grader.grading.workers import Options, checked_course
from grader.results.model import Verdict
from grader.results.places import place_name
from grader.results.store import load_run
from grader.wording import Wording


def run(
    folder: Path,
    request: Request,
    case: str | None,
    out: Path | None,
    lang: str | None,
    trust: bool,
) -> int:
    last = load_run(out := out or folder / "reports")
    if lang := lang or (last.lang if last else None):
        speak(str(lang))
    course = checked_course(folder)
    words = Wording(str(lang or course.settings.lang))
    speak(words.lang)
    # The last run's gradebook may not go with another download.
    request = request if request.source else request.like(last, course)
    done = replay(course, request, case, Options(1, True, trust, secrets=(out,)), last)
    _show(done, words)
    return GRADER_ERROR if done.finding.verdict is Verdict.GRADER_ERROR else 0


def _show(done: Replay, words: Wording) -> None:
    finding, example = done.finding, done.example
    say(f"{done.student}, {done.case}: {words(f'verdict_{finding.verdict}')}")
    facts = [finding.reason, example.difference, *done.reading]
    for fact in filter(None, facts):
        say(words(fact))
    if done.cpu is not None:
        say(words("replay_ran", file=done.file, time=round(1000 * done.cpu)))
    if done.earlier in list(Verdict) and done.earlier != finding.verdict:
        say(words("replay_differs", verdict=words(f"verdict_{done.earlier}")))
    _block(words("test_source"), example.source or None)
    _block(words("call"), example.call or None)
    _block(words("argv"), None if example.argv is None else example.argv or words("argv_none"))
    _block(words("input"), example.text)
    for name, text in example.files:
        _block(name, text)
    _block(words("compared"), words(example.about) if example.about else None)
    _block(words("replay_expected"), example.expected)
    _block(words("status_due"), None if example.status is None else str(example.status))
    _block(words("replay_got"), words("replay_none") if example.got is None else example.got)
    _block(words("test_said"), example.said or None)
    if finding.trace:
        places = (words(place_name(dict(done.sources)[e.file], e)) for e in finding.trace.places)
        _block(words("verdict_error"), "\n".join((*places, finding.trace.error)))
    _block(words("printed"), example.printed or words("replay_none"))


def _block(heading: str, text: str | None) -> None:
    """Prints a text indented, so that nothing that a student prints can pass for our words."""
    if text is not None:
        say("")
        say(f"{heading}:")
        for line in text.replace("\r\n", "\n").removesuffix("\n").split("\n"):
            say(f"    {line}")
