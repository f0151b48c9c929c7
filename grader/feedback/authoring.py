"""What a task's `inputs.py` offers for a search: generators, `valid()`, `smaller()`, `draw()`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from grader import values
from grader.course import model
from grader.errors import Fault
from grader.execution.model import Call, Role, Run
from grader.grading.inputs import fields_of, made_by, to_input
from grader.grading.judge import AUTHORING_LIMITS
from grader.grading.reference import INPUTS, Reference
from grader.grading.runner import Runner
from grader.key.model import Input
from grader.wording import LANGS, Translated, told

_ADAPTER = "_adapter.py"
_MAX_PICTURE = 200_000
_HURRIED = AUTHORING_LIMITS._replace(time=2.0)


class Authoring:
    def __init__(self, reference: Reference, part: model.Part, runner: Runner) -> None:
        self._part, self._runner = part, runner
        adapter = (Path(__file__).parent / "inside" / "adapter.py").read_bytes()
        self._reference = replace(reference, files=reference.files | {_ADAPTER: adapter})

    @cached_property
    def offers(self) -> list[str]:
        with suppress(Fault):
            if INPUTS in self._reference.files:
                return list(self._call("offers"))
        return []

    @property
    def has_valid(self) -> bool:
        return "valid" in self.offers

    def generate(self, name: str, size: int, seeds: list[str], hurried: bool) -> list[Input]:
        """Returns an input for each seed. Raises Fault if the generator does not end."""
        inputs = []
        for made in self._call("generate", name, size, seeds, hurried=hurried):
            with suppress(Fault):
                inputs.append(to_input(self._part, fields_of(self._part, made)))
        return inputs

    def valid(self, inputs: Sequence[Input]) -> list[Input]:
        try:
            verdicts = self._call("valid", list(map(_arguments, inputs))) if inputs else []
        except (Fault, values.NotPlainData):
            return []
        return [given for given, verdict in zip(inputs, verdicts, strict=True) if verdict]

    def smaller(self, given: Input) -> list[Input]:
        """Returns what `smaller()` offers. Raises Fault if it fails, or offers no inputs."""
        made = self._call("smaller", *_arguments(given))
        fields = (self._in_place_of(given, each) for each in made)
        return [to_input(self._part, each) for each in fields]

    def draw(self, given: Input) -> Translated | None:
        """Returns the input's picture in each language. Raises Fault if `draw()` fails."""
        pictures = {
            lang: self._call("draw", *_arguments(given), {"part": self._part.id, "lang": lang})
            for lang in LANGS
        }
        if None in pictures.values():
            return None
        if not all(type(svg) is str and len(svg) <= _MAX_PICTURE for svg in pictures.values()):
            raise Fault(told("picture_unfit", limit=_MAX_PICTURE))
        return Translated(pictures)

    def _in_place_of(self, given: Input, made: Any) -> dict[str, Any]:
        """Returns an input's fields with those that `smaller()` made in their place."""
        kept = given.fields
        if len(kept.get("args", ())) == 1 and not given.calls and type(made) is not tuple:
            return kept | {"args": [made]}
        return kept | fields_of(self._part, made)

    def _call(self, function: str, *arguments: Any, hurried: bool = False) -> Any:
        limits = _HURRIED if hurried else AUTHORING_LIMITS
        role = Role.MAKER if function in ("generate", "smaller") else Role.PLAIN
        run = Run((Call(function, values.dumps(list(arguments)), role=role),), limits)
        return next(made_by(self._reference, _ADAPTER, [run], self._runner))


def _arguments(given: Input) -> tuple[list[Any], dict[str, Any]]:
    call = given.for_authors
    return values.loads(call.args, exact=True), values.loads(call.keywords, exact=True)
