"""Python's entry in the registry, and its share of a handout."""

from grader.execution.model import Role
from grader.languages.protocol import Brief, Kit, Language, Signature
from grader.languages.python.encoding import as_declared
from grader.languages.python.folders import PythonSuites
from grader.languages.python.reader import PythonReader
from grader.languages.python.voice import PythonVoice


class PythonKit(Kit):
    def github_step(self, version: str | None) -> str:
        return f'- uses: actions/setup-python@v5\n  with:\n    python-version: "{version}"'

    def starter(self, brief: Brief) -> str:
        return "\n\n\n".join((f"# {brief.comment}", *map(_subject, brief.subjects))) + "\n"


def _subject(signatures: list[Signature]) -> str:
    first = signatures[0]
    if first.role is Role.NEW:
        return f"class {first.name}:\n" + "\n\n".join(_function(e, "    ") for e in signatures)
    return _function(first, "") if first.name else "raise NotImplementedError"


def _function(signature: Signature, indent: str) -> str:
    name = "__init__" if signature.role is Role.NEW else signature.name
    own = (
        n if default is ... else f"{n}={default!r}" for n, default in signature.parameters.items()
    )
    parameters = ", ".join(("self", *own) if indent else own)
    return f"{indent}def {name}({parameters}):\n{indent}    raise NotImplementedError"


PYTHON = Language(
    name="Python",
    id="python",
    suffixes=(".py",),
    host=f"{__package__}.host:Python",
    reader=PythonReader(),
    voice=PythonVoice(),
    kit=PythonKit(),
    suites=PythonSuites(),
    runs_top_level=True,
    version_steps=2,
    as_declared=as_declared,
)
