"""Stores as much of an explanation as the class page shows, and the sentences that go with it."""

from typing import Any

from grader.judging.explanation import Counterexample, Explanation, Slowness
from grader.judging.results import Example, Finding, Place, Trace, Verdict
from grader.wording import LANGUAGES, Message, Translated, Wording, message


def said(reason: Message) -> dict[str, str]:
    """As text, since a later version may no longer have the message's key."""
    return {lang: Wording(lang)(reason) for lang in LANGUAGES}


def quoted(texts: dict[str, str]) -> Message:
    return message("as_said", text=Translated(texts))


def stored(found: Explanation) -> dict[str, object]:
    hint = found.hint.texts if isinstance(found.hint, Translated) else {"en": found.hint or ""}
    data: dict[str, object] = {"answers": found.answers, "hint": hint, "places": found.places[-1:]}
    data["is_slow"] = found.slowness is not None
    if shown := found.counterexample:
        finding, example = shown.finding, shown.example
        data["reason"] = finding.reason and said(finding.reason)
        data["finding"] = [finding.verdict, finding.trace and finding.trace.error]
        data["example"] = [example.call, example.text, example.expected, example.got, example.files]
    return data


def restored(data: dict[str, Any], entry: dict[str, Any]) -> Explanation:
    """`entry` is the part as `results.json` has it."""
    place = next((Place(str(file), int(line)) for file, line in data["places"]), None)
    shown = None
    if "example" in data:
        (verdict, error), (call, text, expected, got, files) = data["finding"], data["example"]
        reason = quoted(data["reason"]) if data["reason"] else None
        finding = Finding(Verdict(verdict), reason, place, Trace(error, ()) if error else None)
        example = Example(call, text, expected, got, "", files=tuple(map(tuple, files)))
        shown = Counterexample(finding, example, entry["counterexample"])
    return Explanation(
        counterexample=shown,
        mistake=entry["mistake"],
        hint=Translated(data["hint"]) or None,
        slowness=Slowness(None, place, ()) if data["is_slow"] else None,
        answers=data["answers"],
    )
