"""Colours source code, line by line."""

from functools import cache

from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from grader.languages.registry import language_of

# Beyond this, a file is hardly written by hand, and lexing it would take seconds.
_MAX_COLOURED = 50_000
_MAX_LINES = 5000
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
    if len(source) > _MAX_COLOURED:
        lines = source.split("\n")
        return [*map(escape, lines[:_MAX_LINES]), *[Markup("…")] * (len(lines) > _MAX_LINES)]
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
