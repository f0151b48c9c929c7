"""Our own fixed words, one catalogue a language."""

import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Message:
    """A sentence of the catalogue and what fills its gaps, not yet in any language."""

    key: str
    fields: tuple[tuple[str, object], ...] = ()


def message(key: str, /, **fields: object) -> Message:
    return Message(key, tuple(fields.items()))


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

    def _field(self, value: object) -> object:
        if isinstance(value, Message):
            return self(value)
        return self.number(value) if isinstance(value, Fraction | float) else value


@cache
def catalogue(lang: str) -> dict[str, str]:
    return tomllib.loads(files(__name__).joinpath(f"{lang}.toml").read_text("utf-8"))
