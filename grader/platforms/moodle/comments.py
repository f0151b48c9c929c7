"""Moodle imports each comment as HTML. Some versions export it as plain text, others as HTML."""

import html
import re
from functools import cache

from grader.wording import LANGS, Wording

BACKSLASH = "&#92;"
BREAK = " " * 3
"""What the export as plain text puts for a line break, and for the end of a paragraph."""
_BLOCK = "p|div|ul|ol|pre|table|blockquote|h[1-6]"
_APOSTROPHE = re.compile(r"&(#0*39|#x0*27|apos);")
"""The export as plain text decodes all entities but these."""


def kept_comment(cell: str) -> str:
    """Returns an exported comment as Moodle must get it to show it as before."""
    return _as_html(cell.strip(), _is_html(cell))


def with_our_comment(cell: str, ours: str) -> str:
    """Returns the teacher's own comment followed by ours, which replaces our earlier one."""
    own = _as_html(_our_comment().sub("", cell).strip(), _is_html(cell))
    return f"{own}<p>{html.escape(ours)}</p>".replace("\\", BACKSLASH)


def _as_html(comment: str, is_html: bool) -> str:
    if not is_html and re.search(rf"[<>&\\]|{BREAK}", comment):
        # The tags also show that it is escaped, should this file come back as a gradebook.
        lines = re.split(f"{BREAK} *", _APOSTROPHE.sub("'", comment))
        comment = "".join(f"<p>{html.escape(line, quote=False)}</p>" for line in lines)
    return comment.replace("\\", BACKSLASH)


def _is_html(cell: str) -> bool:
    """Returns whether a block of HTML begins or ends the cell, as Moodle's editors write it."""
    if cell.endswith(BREAK):
        return False
    text = cell.strip().lower()
    ends = (re.match(rf"<({_BLOCK})[ >]", text), re.search(rf"</({_BLOCK})>\Z", text))
    return any(f"</{end[1]}>" in text and re.search(f"<{end[1]}[ >]", text) for end in ends if end)


@cache
def _our_comment() -> re.Pattern[str]:
    """Returns a pattern for our comment by its words, as Moodle may drop its tags."""
    start, end = (
        "|".join(re.escape(Wording(lang)(key)) for lang in LANGS for key in keys)
        for keys in (["comment_start"], ["comment_end", "nothing"])
    )
    # The teacher's own comment may begin with the same words, so ours begins at the last of them.
    return re.compile(rf"(<p>)?({start})((?!{start}).){{0,5000}}?({end})(</p>)?", re.DOTALL)
