"""Text as people save it, and text that is safe to show."""

import os
import re
import unicodedata
from functools import lru_cache

from charset_normalizer import from_bytes

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def decode(data: bytes) -> str | None:
    """Returns a file's text with LF line ends, or None if it is not text."""
    # Code looks like noise to the default threshold, and its `coding:` line may be stale.
    matches = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False
    )
    # Not `best()`, which can prefer cp1252 for valid UTF-8 with a lone `€`.
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    return None if match is None or "\0" in str(match) else _with_lf(str(match))


def as_input(text: str) -> str:
    """Returns a text as a case passes it: LF line ends, and a newline after the last line."""
    text = _with_lf(text)
    return text if not text or text.endswith("\n") else text + "\n"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Returns what stays of a name when case, separators and leading zeros are forgiven."""
    words = re.findall(r"[0-9]+|[^\W0-9_]+", unicodedata.normalize("NFC", name).casefold())
    # Numbers stay apart, so that `ex1_2` is not `ex12`.
    return "".join(f"<{word.lstrip('0')}>" if word.isdigit() else word for word in words)


def spelling(name: str) -> str:
    """Returns what `part_one` and `partOne` have in common."""
    return name.replace("_", "").lower()


def stem_of(path: str) -> str:
    """Returns a file's name up to its first dot."""
    return path.rpartition("/")[2].partition(".")[0]


def filled_lines(text: str) -> list[str]:
    """Returns the lines that are not blank, with their indentation."""
    return [line.rstrip() for line in text.split("\n") if line.strip()]


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def version_numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def printable(text: str) -> str:
    """Spells out the characters that would steer a terminal or cannot be encoded."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def harmless_in_ci(line: str) -> str:
    """Returns a line without the `::` and `##[` that GitHub Actions would obey."""
    if "GITHUB_ACTIONS" not in os.environ:
        return line
    return re.sub(r"^(\s*:):", r"\1 :", line).replace("##[", "## [")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
