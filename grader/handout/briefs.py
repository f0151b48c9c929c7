"""Describes a task to the languages, which write its starters and their own checks from that."""

from collections import defaultdict
from typing import Any

from grader import values
from grader.execution.model import Call
from grader.feedback.attempts import RIGHT
from grader.feedback.sizes import weight
from grader.grading.reference import Reference
from grader.key.model import SLOWER, Part, Task
from grader.kinds.registry import kind_of
from grader.languages.protocol import Brief, Drill, Signature
from grader.wording import Wording


def brief_of(task: Task, practised: Task, reference: Reference, words: Wording) -> Brief:
    """Returns the brief of a task. `practised` is the same task as the handout's key has it."""
    title = " ".join(words.translate(task.title).replace("\\", "/").split())
    called = (part for part in task.parts if part.cases and kind_of(task, part).has_inputs)
    subjects = {part.function: part for part in called}.values()
    with_texts = [part for part in task.parts if _is_drill(task, part)]
    texts = (case.text for part in with_texts for case in part.cases if case.run.shown)
    return Brief(
        id=task.id,
        aliases=task.aliases,
        comment=f"{title}. {words('starter_comment', task=task.id)}",
        provided=tuple(task.files),
        subjects=[_signatures(task, part, reference) for part in subjects],
        example=next(texts, None),
        may_read_itself=task.reads_programs and all(part in with_texts for part in subjects),
        drills=[_drill(practised, p, words) for p in practised.parts if _is_drill(practised, p)],
    )


def _is_drill(task: Task, part: Part) -> bool:
    answers_texts = kind_of(task, part).answers_texts(part)
    return answers_texts and all(type(case.expected) in (int, str) for case in part.cases)


def _drill(task: Task, part: Part, words: Wording) -> Drill:
    cases = sorted(part.counted, key=lambda case: weight(case.given))
    return Drill(
        title=words.translate(part.title),
        names=kind_of(task, part).names(task, part),
        hint=words.translate(part.aids.steps[0]) if part.aids.steps else "",
        on_speed=" ".join(map(words.translate, part.aids.on_speed)),
        cases=[(c.text, c.expected, SLOWER * c.run.limits.time) for c in cases],
        mistakes=[
            (name, words.translate(hint or ""), *(answers.get(c.id, RIGHT) or "" for c in cases))
            for name, hint, answers in part.aids.mistakes
        ],
    )


def _signatures(task: Task, like: Part, reference: Reference) -> list[Signature]:
    calls: dict[str, list[Call]] = defaultdict(list)
    answers: dict[str, list[Any]] = defaultdict(list)
    for case in (c for part in task.parts if part.function == like.function for c in part.cases):
        due = kind_of(task, like).answers(case)
        for step, call in enumerate(case.run.calls):
            calls[call.function].append(call)
            if step not in case.ignored and step not in case.raised:
                answers[call.function] += due[step : step + 1]
    return [
        Signature(
            name,
            own[0].role,
            parameters=_parameters(own, reference.parameters(like.function, own[0]), like),
            arguments=[values.loads(call.in_order or call.args) for call in own],
            answers=answers[name],
        )
        for name, own in calls.items()
    ]


def _parameters(calls: list[Call], declared: dict[str, object], part: Part) -> dict[str, object]:
    """Returns the reference's names and plain defaults, for no more than the cases use."""
    counts = [len(values.loads(call.args)) for call in calls]
    if len(declared) < max(counts):
        is_text = part.cases[0].is_text
        declared = {"text" if is_text else f"value{n + 1}": None for n in range(max(counts))}
    keywords = (key for call in calls for key in values.loads(call.keywords))
    names = dict.fromkeys((*list(declared)[: max(counts)], *keywords))
    plain = {n: v for n, v in declared.items() if type(v) in (bool, int, float, str, bytes)}
    return {name: ... if n < min(counts) else plain.get(name) for n, name in enumerate(names)}
