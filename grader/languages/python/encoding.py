"""A source file's declared encoding, read as Python reads it."""

import io
from contextlib import suppress

# They are made for host names, and take quadratic time.
_NOT_FOR_FILES = ("punycode", "idna")


def as_declared(data: bytes) -> str | None:
    """Returns the text of a file that declares an encoding other than UTF-8, and is in it."""
    if (encoding := _declaration(data)[0]) in (None, "utf-8", "utf-8-sig"):
        return None
    with suppress(LookupError, ValueError):
        if encoding and encoding.lower() not in _NOT_FOR_FILES:
            text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
            text.encode()  # Raises for half of a surrogate pair.
            return None if "\0" in text else text
    return None


def declared_as_utf_8(data: bytes) -> bytes:
    """Returns a source that is in UTF-8 by now, with any other declaration replaced."""
    encoding, lines = _declaration(data)
    if encoding in ("utf-8", "utf-8-sig"):
        return data
    return b"".join((*lines[:-1], b"# coding: utf-8\n", data[sum(map(len, lines)) :]))


def _declaration(data: bytes) -> tuple[str | None, list[bytes]]:
    """Returns the encoding, or None if Python would refuse it, and the lines up to its mention."""
    stream, lines = io.BytesIO(data), list[bytes]()
    if b"coding" not in stream.readline() + stream.readline():
        return "utf-8", []
    import tokenize  # Late, as few files declare anything.

    def read_line() -> bytes:
        lines.append(stream.readline())
        # Python itself looks for the declaration before it decodes; `tokenize` does not.
        return lines[-1].decode("ascii", "ignore").encode()

    stream.seek(0)
    try:
        return tokenize.detect_encoding(read_line)[0], lines
    except SyntaxError:
        return None, lines
