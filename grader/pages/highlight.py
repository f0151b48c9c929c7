"""Colours source code, line by line."""

from functools import cache

from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from grader.languages.registry import language_of
from grader.notebooks import CODE, as_written, cells_of
from grader.text import shorten

# Beyond this, a file is hardly written by hand, and lexing it would take seconds.
_MAX_COLOURED = 50_000
_MOST_COLOURED_LINES = 2000
_LONGEST_LINE = 1000
_STYLES = {
    Comment: "c",
    Keyword: "k",
    Operator.Word: "k",
    String: "s",
    Number: "m",
    Name.Function: "f",
    Name.Class: "f",
    Name.Builtin: "f",
}
_lexer = cache(get_lexer_by_name)


def highlight(source: str, file: str) -> list[Markup]:
    """Returns each line of a source file as HTML."""
    if cells := cells_of(source):
        return _of_cells(source.split("\n"), cells, file)
    lines = source.removesuffix("\n").split("\n")
    if len(source) > _MAX_COLOURED or max(map(len, lines)) > _LONGEST_LINE:
        return [escape(shorten(line, _LONGEST_LINE)) for line in lines]
    html = []
    for token, text in _lexer(language_of(file).id, stripnl=False).get_tokens(source):
        text = str(escape(text))
        if style := _style(token):
            text = "\n".join(f'<span class="{style}">{line}</span>' for line in text.split("\n"))
        html.append(text)
    return [Markup(line) for line in "".join(html).split("\n")[:-1]]


def _of_cells(lines: list[str], cells: list[tuple[int, str, range]], file: str) -> list[Markup]:
    html: list[Markup] = []
    for _, sort, own in cells:
        written = [as_written(lines[number - 1]) for number in own]
        is_coloured = sort == CODE and len(html) < _MOST_COLOURED_LINES
        coloured = highlight("\n".join(written) + "\n", file) if is_coloured else []
        html += [Markup(), *(coloured if len(coloured) == len(own) else map(escape, written))]
    return html


@cache
def _style(token: _TokenType) -> str | None:
    styles = (style for family, style in _STYLES.items() if token[: len(family)] == family)
    return next(styles, None)
