"""Writes values as data for JSON. The child has this module too, so it imports little."""

import binascii

from grader.values.forms import Array, Chars, Record, Single, Table, Typed, Yielded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_DEPTH = 100
MAX_BYTES = 8 << 20
MAX_DIGITS = 20_000
"""Of a fraction or a decimal. Arithmetic on longer ones could stall the judge."""
COLLECTIONS = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}
SCALAR_TAGS = {
    *("$bytes", "$chars", "$decimal", "$float", "$float32", "$fraction", "$int"),
    *("$date", "$datetime", "$duration"),
}
TAGS = {
    *COLLECTIONS,
    *SCALAR_TAGS,
    *("$dict", "$typed", "$array", "$series", "$table", "$object", "$yields"),
}
# Python refuses to read decimal integers of more than 4,300 digits.
_HUGE = 1 << 13_000
_INFINITY = float("inf")


class NotPlainData(ValueError):
    """`reason` is "type", "nesting" or "size"; for "type", `name` is the type's name."""

    def __init__(self, reason: str, name: str = "") -> None:
        super().__init__(reason, name)
        self.reason = reason
        self.name = name


def full_name(cls: type) -> str:
    """Returns a name by which a library's class is known without importing it."""
    return f"{cls.__module__}.{cls.__name__}"


class Encoder:
    """Writes one value. A subclass counts as its built-in base, whatever it overrides."""

    # This stops a value that is small in memory but vast when written, like [[0] * n] * n.
    _room = MAX_BYTES

    def data(self, value: "Any", depth: int = MAX_DEPTH) -> "Any":
        self._room -= 3
        if self._room < 0:
            raise NotPlainData("size")
        cls = type(value)
        if value is None or cls is bool:
            return value
        if issubclass(cls, int):
            value = int.__index__(value)
            self._room -= value.bit_length() >> 3
            return value if -_HUGE < value < _HUGE else {"$int": hex(value)}
        if issubclass(cls, str):
            self._room -= str.__len__(value)
            return str.__str__(value)
        if issubclass(cls, float):
            value = float.__float__(value)
            if cls is Single:
                return {"$float32": repr(value)}
            return value if -_INFINITY < value < _INFINITY else {"$float": repr(value)}
        if issubclass(cls, (bytes, bytearray)):
            self._room -= len(value)
            return {"$bytes": binascii.b2a_base64(value, newline=False).decode()}
        if depth == 0:
            raise NotPlainData("nesting")
        return self._container(value, depth - 1)

    def foreign(self, value: "Any", depth: int) -> "Any":
        """Returns the data for a value that is none of ours."""
        raise NotPlainData("type", type(value).__name__)

    def _container(self, value: "Any", depth: int) -> "Any":
        cls = type(value)
        if issubclass(cls, list):
            if cls is Chars:
                return {"$chars": "".join(value)}
            items = [self.data(item, depth) for item in list.__iter__(value)]
            if cls is not Array:
                return items
            return {"$array": items if all(value.shape[:-1]) else {"shape": list(value.shape)}}
        if issubclass(cls, dict):
            pairs = [[self.data(each, depth) for each in pair] for pair in dict.items(value)]
            plain = all(type(key) is str and key not in TAGS for key, _ in pairs)
            return dict(pairs) if plain else {"$dict": pairs}
        for tag, base in COLLECTIONS.items():
            if issubclass(cls, base):
                items = [self.data(item, depth) for item in base.__iter__(value)]
                return {tag: items if base is tuple else sorted(items, key=repr)}
        return self._own_form(value, depth)

    def _own_form(self, value: "Any", depth: int) -> "Any":
        cls = type(value)
        if cls is Typed:
            return {"$typed": [list(value.form), self.data(value.content, depth)]}
        if cls is Record:
            fields = [[name, self.data(item, depth)] for name, item in value.fields.items()]
            return {"$object": [value.name, fields, value.counts_as]}
        if cls is Yielded:
            return {"$yields": [[self.data(item, depth) for item in value.items], value.goes_on]}
        if cls is not Table:
            return self._from_library(value, depth)
        more = ({} if value.is_numbered else {"index": value.index}) | value.details
        if value.columns is None:
            return {"$series": self.data({"values": [row[0] for row in value.rows]} | more, depth)}
        return {"$table": self.data({"columns": value.columns, "rows": value.rows} | more, depth)}

    def _from_library(self, value: "Any", depth: int) -> "Any":
        bases = {full_name(base): base for base in type(value).__mro__}
        if deque := bases.get("collections.deque"):
            return [self.data(item, depth) for item in deque.__iter__(value)]  # type: ignore[attr-defined]
        if "numpy.ndarray" in bases or "numpy.generic" in bases:
            return self.data(from_numpy(value), depth)
        if "fractions.Fraction" in bases and hasattr(value, "as_integer_ratio"):
            tag, text = "$fraction", "{:x}/{:x}".format(*value.as_integer_ratio())
        elif "decimal.Decimal" in bases and hasattr(value, "is_finite"):
            if not value.is_finite():
                return {"$float": "nan" if value.is_nan() else repr(float(value))}
            tag, text = "$decimal", str(value)
        else:
            return _of_time(value, bases) or self.foreign(value, depth)
        self._room -= len(text)
        if len(text) > MAX_DIGITS or (tag == "$decimal" and abs(value.adjusted()) > MAX_DIGITS):
            raise NotPlainData("size")
        return {tag: text}


def _of_time(value: "Any", bases: "dict[str, Any]") -> "Any":
    if "datetime.date" in bases and type(value).__name__ == "NaTType":
        return {"$float": "nan"}
    for name in ("datetime", "date"):
        if base := bases.get(f"datetime.{name}"):
            return {f"${name}": base.isoformat(value)}
    if "datetime.timedelta" in bases:
        return {"$duration": (value.days * 86_400 + value.seconds) * 10**6 + value.microseconds}
    return None


def from_numpy(value: "Any") -> "Any":
    """Returns an array as nested lists, or one of numpy's numbers as Python's."""
    kind = value.dtype.kind
    if kind in "mM" and value.dtype.name.endswith("[ns]"):  # Those would become whole numbers.
        return value.astype(f"{kind}8[us]").tolist()
    if kind == "c":
        return value.astype(complex).tolist()
    if kind != "f" or value.dtype.itemsize == 8:
        return value.tolist()
    numbers = value.astype(float).tolist()
    return _as_singles(numbers) if value.dtype.itemsize < 8 else numbers


def _as_singles(numbers: "Any") -> "Any":
    if type(numbers) is list:
        return list(map(_as_singles, numbers))
    return Single(numbers) if type(numbers) is float else numbers
