"""Fills in the text files that lie in `files/`."""

from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.languages.registry import LANGUAGES

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("files")),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def filled(name: str, **fields: object) -> bytes:
    return _TEMPLATES.get_template(name).render(fields).encode()


def set_up(name: str, versions: Mapping[str, str]) -> bytes:
    """Returns a script or workflow that installs every language, in these versions if it can."""
    steps = (each.kit.github_step(versions.get(each.name)) for each in LANGUAGES)
    debian = [each.kit.debian for each in LANGUAGES if each.kit.debian]
    return filled(name, versions=versions, github_steps=list(filter(None, steps)), debian=debian)
