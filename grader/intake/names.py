"""Compares people's names as platforms and teachers spell them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@lru_cache(maxsize=1 << 14)
def name_words(name: str) -> tuple[str, ...]:
    """Returns the words sorted, and plain: `Beispiel, Jördis` is `beispiel joerdis`."""
    plain = unicodedata.normalize("NFC", name).casefold().translate(_UMLAUTS)
    letters = (c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    return tuple(sorted(re.findall(r"[^\W_]+", "".join(letters))))


def named(text: str, known: Mapping[str, Iterable[str]]) -> list[str]:
    """Returns the ids of all whom a text may mean, given their names. Exact spellings win."""
    text = unicodedata.normalize("NFC", text).strip()
    if text in known:
        return [text]
    if exact := [id_ for id_, names in known.items() if text in names]:
        return exact
    words = name_words(text)
    return [
        id_
        for id_, names in known.items()
        if words
        and any(words in (name_words(name), name_words(f"{name} {id_}")) for name in (id_, *names))
    ]
