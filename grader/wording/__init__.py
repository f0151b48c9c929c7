"""Our own fixed words, one catalogue a language: a folder with a file for each topic."""

import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import TypeVar

LANGUAGES = ("en", "de")
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Message:
    """A sentence of the catalogue and what fills its gaps, not yet in any language."""

    key: str
    fields: tuple[tuple[str, object], ...] = ()


def message(key: str, /, **fields: object) -> Message:
    return Message(key, tuple(fields.items()))


class Translated(str):
    """A teacher's text in several languages. As a plain text, it is the English one if it can."""

    texts: dict[str, str]

    def __new__(cls, texts: dict[str, str]) -> "Translated":
        self = super().__new__(cls, texts.get("en") or next(iter(texts.values())))
        self.texts = texts
        return self

    def __repr__(self) -> str:
        return f"Translated({self.texts!r})"

    def __getnewargs__(self) -> tuple[dict[str, str]]:  # type: ignore[override]
        return (self.texts,)


class Wording:
    """Turns messages and numbers into text of one language."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._catalogue = catalogue(lang)

    def __call__(self, key: str | Message, /, **fields: object) -> str:
        if isinstance(key, Message):
            fields, key = dict(key.fields), key.key
        if fields.get("count") == 1 and f"{key}_one" in self._catalogue:
            key += "_one"
        filled = {name: self._field(value) for name, value in fields.items()}
        return self._catalogue[key].format_map(filled)

    def number(self, value: Fraction | float) -> str:
        """A number to at most two decimals, halves rounded up."""
        numerator, denominator = value.as_integer_ratio()
        whole, hundredths = divmod((200 * numerator + denominator) // (2 * denominator), 100)
        decimals = f"{hundredths:02}".rstrip("0")
        return f"{whole}{self._catalogue['decimal_sign']}{decimals}" if decimals else str(whole)

    def translate(self, value: _Value) -> _Value | str:
        """Anything but a `Translated` stays what it is."""
        return value.texts.get(self.lang, str(value)) if isinstance(value, Translated) else value

    def _field(self, value: object) -> object:
        if isinstance(value, Message):
            return self(value)
        return self.number(value) if isinstance(value, Fraction | float) else self.translate(value)


@cache
def catalogue(lang: str) -> dict[str, str]:
    topics = (file for file in (files(__name__) / lang).iterdir() if file.name.endswith(".toml"))
    return {
        k: text for file in topics for k, text in tomllib.loads(file.read_text("utf-8")).items()
    }
