"""The results file of a Gradescope autograder."""

import json
from collections.abc import Iterator

from grader.exports.plain_text import example_lines, feedback_lines, finding_lines
from grader.exports.protocol import Audience, Export
from grader.results.model import UNDECIDED, PartResult, TaskResult, Verdict
from grader.results.run import Results
from grader.text import printable
from grader.wording import Wording


def _gradescope(results: Results, audience: Audience) -> bytes:
    student, words = results.students[0], audience.words  # Gradescope grades one at a time.
    notes = [words(note) for task in student.tasks for note in task.notes]
    if student.needs_review:
        notes[:0] = (words("provisional"), *(f"- {words(reason)}" for reason in student.review))
    tests = [
        test for task in student.tasks for part in task.parts for test in _tests(task, part, words)
    ]
    output = {"score": float(student.points), **_output(notes)}
    review = {"extra_data": {"needs_review": student.needs_review}}
    return json.dumps({**output, **review, "tests": tests}).encode()


def _tests(task: TaskResult, part: PartResult, words: Wording) -> Iterator[dict[str, object]]:
    title = f"{words.translate(task.title)}, {words.translate(part.title)}"
    if lines := feedback_lines(task, part, words):
        # Without a score of its own. It is made of practice inputs, and of our own fixed words.
        yield {"name": title, "status": "failed", "visibility": "visible", **_output(lines)}
    for group in part.groups:
        for case in group.cases:
            verdict, reason = case.finding[:2]
            passed, share = verdict is Verdict.PASSED, group.worth / len(group.cases)
            lines = [] if passed or not reason else [words(reason)]
            lines += example_lines(case.example, words) if case.example else ()
            lines += finding_lines(task, case.finding, words)
            test = {
                "name": f"{title}, {case.id}",
                "score": float(share * (passed and part.points is not None)),
                "max_score": float(0 if group.bonus else share),
                "status": "passed" if passed else "failed",
                "visibility": "visible" if group.visible else "after_published",
            }
            if verdict in UNDECIDED:
                del test["score"], test["max_score"]
            yield test | _output(lines)


def _output(lines: list[str]) -> dict[str, object]:
    return {"output": printable("\n".join(lines)), "output_format": "text"}


GRADESCOPE = Export("gradescope.json", _gradescope)
