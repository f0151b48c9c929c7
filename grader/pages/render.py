"""Fills the templates."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.pages import class_view, explained, student_view
from grader.pages.highlight import highlight
from grader.results.model import Example, StudentResult
from grader.results.run import Results
from grader.text import printable
from grader.wording import Message, Wording

_CODE = re.compile(r"`([^`]+)`")


class PartStatement(NamedTuple):
    title: str
    examples: tuple[Example, ...]
    steps: tuple[str, ...]


class Statement(NamedTuple):
    title: str
    text: str
    """In Markdown."""
    parts: tuple[PartStatement, ...]


class Pages:
    def __init__(self, words: Wording) -> None:
        @lru_cache(maxsize=4096, typed=True)
        def say(key: str | Message, /, **fields: object) -> Markup:
            return Markup(_CODE.sub(r"<code>\1</code>", str(escape(words(key, **fields)))))

        self._templates = Environment(
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=words.translate,
        )
        self._templates.globals.update(
            say=say, lang=words.lang, view=student_view, explained=explained
        )
        self._templates.filters.update(say=say, number=words.number, highlight=highlight, url=quote)

    def student(self, title: str, student: StudentResult) -> str:
        return self._render("student.html", title=title, student=student)

    def overview(self, results: Results) -> str:
        summary = class_view.summarise(results)
        return self._render("class.html", results=results, links=results.pages, summary=summary)

    def statement(self, title: str, statement: Statement) -> str:
        return self._render("statement.html", title=title, statement=statement)

    def _render(self, template: str, **context: object) -> str:
        return printable(self._templates.get_template(template).render(context))
