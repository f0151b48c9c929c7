"""Turns what a student typed into a platform's text box into a file of their submission."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from html.parser import HTMLParser

from grader.intake.entries import DAMAGE, Entry
from grader.intake.submission import MAX_BYTES, PASTED
from grader.platforms.protocol import Clues
from grader.text import decode

_BLOCKS = ("p", "div", "pre", "li", "tr", "h2", "h3", "h4")
_UNSEEN = ("title", "style", "script", "h1")  # A platform may put the student's name in `h1`.


def pasted(text: str, clues: Clues) -> Iterator[Entry]:
    """Yields a text that is not blank as a file, named for the language that it looks like."""
    if text.strip():
        name, data = PASTED + (clues.suffix_for(text) or ".txt"), (text.strip() + "\n").encode()
        yield Entry(name, partial(io.BytesIO, data), len(data))


def pasted_page(pages: Iterable[Entry], clues: Clues) -> Iterator[Entry]:
    """Yields the text of each HTML page as a file, or the page itself if it cannot be read."""
    for page in pages:
        if (source := text_of(page)) is None:
            yield page
        else:
            parser = _Text()
            parser.feed(source)
            parser.close()
            yield from pasted("".join(parser.pieces).replace("\xa0", " "), clues)


def text_of(entry: Entry) -> str | None:
    """Returns a file's text, or None if it is unreadable, too large or no text."""
    if entry.open is None or entry.size > MAX_BYTES:  # The submission is then refused.
        return None
    try:
        with entry.open() as file:
            return decode(file.read(entry.size))
    except (OSError, *DAMAGE):
        return None


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen |= tag in _UNSEEN
        if tag == "br" or tag in _BLOCKS:
            self.pieces.append("\n")
        self.pieces += [f"{link} " for key, link in attrs if tag == "a" and key == "href"]

    def handle_endtag(self, tag: str) -> None:
        self._unseen &= tag not in _UNSEEN

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data)
