"""Colours source code, line by line."""

from functools import cache

from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from grader.languages.registry import language_of
from grader.text import shorten

# Beyond this, a file is hardly written by hand, and lexing it would take seconds.
_MAX_COLOURED = 50_000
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


@cache
def _style(token: _TokenType) -> str | None:
    styles = (style for family, style in _STYLES.items() if token[: len(family)] == family)
    return next(styles, None)
