"""Reads a notebook's file, and keeps only what was typed into its cells."""

import warnings
from collections.abc import Iterator
from typing import Any

from grader.languages.python.magics import as_python
from grader.notebooks import CODE, MARK, TEXT, heading, rewritten
from grader.reasons import Cause, Reason, because
from grader.text import decode, shorten

SUFFIX = ".ipynb"
_SORTS = {"code": CODE, "markdown": TEXT, "raw": TEXT, "heading": TEXT}
_MAX_TEXT = 1 << 20
_LONGEST_PROSE = 1000
"""A longer line of Markdown holds a picture."""
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def read_notebook(path: str, data: bytes) -> str | Reason | None:
    """Returns a notebook as one source, or why it cannot be read. None if it is no notebook."""
    start = data[:200].lstrip(_BEFORE_TEXT)[:1]
    is_named = SUFFIX in path.casefold().rpartition("/")[2]
    is_plain = is_named and start in (b"{", b"<")
    if not (is_plain or ((is_named or start == b"{") and _names_its_format(data))):
        return None
    try:
        notebook = _parsed(decode(data) or "")
        kernel = _language_of(notebook.get("metadata", {}))
        if not kernel.casefold().startswith("python"):
            language = shorten(kernel, 40)
            return because(Cause.UNREADABLE_FILE, "notebook_foreign", file=path, language=language)
        cells = [(_SORTS[cell["cell_type"]], _text_of(cell)) for cell in notebook["cells"]]
    except Exception:  # nbformat passes on whatever a malformed file makes its code raise.
        key = "notebook_is_page" if start == b"<" else "notebook_damaged"
        return because(Cause.UNREADABLE_FILE, key, file=path)
    if sum(len(text) + 1 for _, text in cells) > _MAX_TEXT:
        return because(Cause.UNREADABLE_FILE, "notebook_too_large", file=path, size=_MAX_TEXT >> 20)
    return "".join(f"{line}\n" for line in _lines(cells or [(CODE, "")]))


def _names_its_format(data: bytes) -> bool:
    return b'"nbformat"' in data.replace(b"\0", b"")


def _parsed(text: str) -> Any:
    """Returns the notebook in format 4. Jupyter opens invalid ones too, so we do not validate."""
    import nbformat  # It takes a third of a second.

    with warnings.catch_warnings(action="ignore"):
        return nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]


def _language_of(metadata: Any) -> str:
    kernel, info = (metadata.get(key) or {} for key in ("kernelspec", "language_info"))
    return str(kernel.get("language") or info.get("name") or "python")


def _text_of(cell: Any) -> str:
    text: str = cell.get("source", "").encode(errors="replace").decode()
    for old, new in (("\r\n", "\n"), ("\r", "\n"), ("\0", "\ufffd"), (MARK[1], "\ufffd")):
        text = text.replace(old, new)
    if cell["cell_type"] == CODE:
        return text.rstrip("\n")
    return "\n".join(shorten(line, _LONGEST_PROSE) for line in text.rstrip().split("\n"))


def _lines(cells: list[tuple[str, str]]) -> Iterator[str]:
    for number, (sort, text) in enumerate(cells, 1):
        yield heading(number, sort)
        yield from as_python(text) if sort == CODE else map(rewritten, text.split("\n"))
