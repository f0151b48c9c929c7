"""Reads a worksheet as Moodle's upload form does, and exports a comment as Moodle 4.4 does.

Moodle reads the file with PHP's `fgetcsv`, writes the rows with `fputcsv`, and reads that again.
To both functions a backslash between quotes is an escape, which CSV does not have.
"""

import html
import re

_QUOTED = r' *"((?:\\.|""|[^"\\])*+\\?)"?'


def fgetcsv(text, separator=","):
    field = re.compile(rf"(?:{_QUOTED})?([^{separator}\n]*)({separator}|\n|\Z)", re.DOTALL)
    rows, row, position = [], [], 0
    while position < len(text) or row:
        found = field.match(text, position)
        inner = re.sub(r'(\\.)|"(")', r"\1\2", found[1] or "", flags=re.DOTALL)
        row.append(inner + found[2])
        position = found.end()
        if found[3] != separator:
            rows, row = [*rows, row] if row != [""] else rows, []
    return rows


def fputcsv(rows):
    def field(text):
        if not re.search(r'[,"\\\n\r\t ]', text):
            return text
        return '"' + re.sub(r'(\\+")|"', lambda found: found[1] or '""', text) + '"'

    return "".join(",".join(map(field, row)) + "\n" for row in rows)


def imported(data, separator=",", encoding="utf-8-sig"):
    """Each row by its header's titles. Raises ValueError where Moodle refuses the file."""
    text = re.sub(r"\r\n?", "\n", data.decode(encoding)).strip(" \n")
    rows = fgetcsv(text, separator)
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("the number of columns is not constant")
    header, *rows = fgetcsv(fputcsv(rows))
    return [dict(zip(header, row, strict=True)) for row in rows]


def exported(comment):
    """The cell for a comment in HTML. Only the entity for an apostrophe stays."""
    text = re.sub(r"<[^\s>][^>]*(>|\Z)", "", re.sub(r"</p>|\n|\r", "   ", comment))
    return re.sub(r"&(?!#x27;|#39;)#?\w+;", lambda found: html.unescape(found[0]), text)
