"""What a case gives to a program."""

import json
from typing import Any, NamedTuple

from grader import values
from grader.execution.model import WHOLE_PROGRAM, Call, Run


class Input(NamedTuple):
    """`args` and `keywords` are encoded. For a class, they go to the constructor."""

    line: int
    args: str = "[]"
    keywords: str = "{}"
    text: str | None = None
    calls: tuple[tuple[str, str], ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    expect: str | None = None

    @property
    def arguments(self) -> str:
        """What a function is called with, and `valid()` too."""
        return self.args if self.text is None else json.dumps([self.text])

    @property
    def fields(self) -> dict[str, Any]:
        """The keys of a case, from which `to_input` makes this again."""
        if self.text is not None:
            return {"input": self.text, "kwargs": {}, "files": dict(self.files)}
        calls = [[name, *values.loads(args)] for name, args in self.calls]
        arguments = {"args": values.loads(self.args), "kwargs": values.loads(self.keywords)}
        return arguments | {"calls": calls, "files": dict(self.files)}

    @property
    def for_authors(self) -> Call:
        """What `valid()`, `smaller()` and `draw()` get: for a class, its calls come last."""
        if not self.calls:
            return Call("", self.arguments, keywords=self.keywords)
        calls = [(name, *values.loads(args)) for name, args in self.calls]
        return Call("", values.dumps([*values.loads(self.args), calls]))


def given_by(run: Run, is_text: bool) -> Input:
    first, *methods = run.calls
    files = run.console.files if run.console else ()
    if is_text:
        return Input(0, text=json.loads(first.args)[0], files=files)
    if first.function == WHOLE_PROGRAM and run.console:
        return Input(0, text=run.console.text or None, files=files)
    calls = tuple((call.function, call.args) for call in methods)
    return Input(0, first.args, first.keywords, calls=calls, files=files)
