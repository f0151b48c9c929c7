"""Carries what a generator makes, such as an array or a list that occurs twice, as `Typed` data.

`described` runs in the generator's child, and `built` in the child that is called. So this module
imports as little as it can.
"""

from grader.values import loads
from grader.values.encoding import MAX_DEPTH, TAGS, NotPlainData, full_name
from grader.values.forms import Array, Chars, Record, Single, Table, Typed, Yielded
from grader.values.frames import as_argument, is_of_pandas, to_pandas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

SHARED = "shared"
"""The form of a value that is one object with all others that have its number."""
_SCALARS = {type(None), bool, int, float, str, bytes}
_CONTAINERS = (list, tuple, set, frozenset, dict)
_FACTORIES = {each.__name__: each for each in (bool, int, float, str, *_CONTAINERS)}
_UNCHANGING = (
    *("fractions.Fraction", "decimal.Decimal"),
    *("datetime.date", "datetime.datetime", "datetime.timedelta"),
)
# Truth values, whole numbers, decimals, and texts. `O` holds any objects.
_ARRAY_KINDS = "biufUSO"
_FOR_MARSHAL = {"$tuple", "$set", "$frozenset", "$dict", "$bytes", "$float", "$int"}
_NOT_FOR_MARSHAL = [f'"{tag}"' for tag in TAGS - _FOR_MARSHAL]
_LIBRARIES = {
    "numpy": ('"$typed": [["array"', '"$typed": [["scalar"', '"$array"'),
    "pandas": ('"$table"', '"$series"'),
    "fractions": ('"$fraction"', '"$decimal"'),
}


def described(value: object) -> "Any":
    """Returns data from which `built` makes the like again. Raises NotPlainData if none would."""
    return renumbered(_described(value, MAX_DEPTH, {}))


def _described(value: "Any", depth: int, seen: dict[int, object]) -> "Any":
    if type(value) in _SCALARS or full_name(type(value)) in _UNCHANGING:
        return value
    if not depth:
        raise NotPlainData("nesting")
    if type(value) not in _CONTAINERS and is_of_pandas(value):
        return as_argument(value)
    form, content = ((), value) if type(value) in _CONTAINERS else _form_and_content(value)
    content = mapped(content, lambda item: _described(item, depth - 1, seen))
    data = Typed(form, content) if form else content
    if type(value).__hash__ is not None:
        return data
    seen[id(value)] = value  # While it is held, nothing else gets its id.
    return Typed((SHARED, id(value)), data)


def _form_and_content(value: "Any") -> "tuple[tuple[Any, ...], Any]":
    from collections import Counter, OrderedDict, defaultdict, deque

    cls = type(value)
    if cls is bytearray:
        return ("bytearray",), bytes(value)
    if cls is deque:
        return ("deque", value.maxlen), list(value)
    if cls in (Counter, OrderedDict):
        return (cls.__name__,), dict(value)
    if cls is defaultdict and value.default_factory in _FACTORIES.values():
        return ("defaultdict", value.default_factory.__name__), dict(value)
    if cls.__bases__ == (tuple,) and hasattr(cls, "_fields"):
        return ("namedtuple", cls.__name__, *cls._fields), tuple(value)
    if cls.__module__ == "numpy" and hasattr(cls, "dtype") and value.dtype.kind in _ARRAY_KINDS:
        if cls.__name__ == "ndarray":
            return ("array", str(value.dtype), *value.shape), value.tolist()
        if cls is value.dtype.type:
            return ("scalar", cls.__name__), value.tolist()
    raise NotPlainData("type", cls.__name__)


def renumbered(data: "Any") -> "Any":
    """Returns the data with only what occurs twice marked as shared, and numbered from 1."""
    counts: dict[int, int] = {}

    def count(item: "Any") -> "Any":
        if type(item) is Typed and item.form[0] == SHARED:
            counts[item.form[1]] = counts.get(item.form[1], 0) + 1
        return mapped(item, count)

    def renumber(item: "Any") -> "Any":
        if type(item) is not Typed or item.form[0] != SHARED:
            return mapped(item, renumber)
        content, number = renumber(item.content), numbers.get(item.form[1])
        return Typed((SHARED, number), content) if number else content

    count(data)
    repeated = (old for old, times in counts.items() if times > 1)
    numbers = {old: new for new, old in enumerate(repeated, 1)}
    return renumber(data) if counts else data


def reshaped(data: Typed, content: "Any") -> Typed | None:
    """Returns other content in the same form, or None if it cannot have that form."""
    name, *details = data.form
    if name == SHARED or (name == "namedtuple" and len(content) != len(data.content)):
        return None
    if name != "array":
        return Typed(data.form, content)
    shape, rows = [], [content]
    for _ in details[1:]:
        if len(lengths := set(map(len, rows))) != 1:
            return None
        shape.append(lengths.pop())
        rows = [item for row in rows for item in row]
    return Typed((name, details[0], *shape), content)


def for_child(text: str) -> "Any":
    """Returns encoded arguments as data that marshal takes, or else the text itself."""
    is_typed = '"$' in text and any(tag in text for tag in _NOT_FOR_MARSHAL)
    return text if is_typed else loads(text)


def libraries_for(sent: "Iterable[Any]") -> list[str]:
    """Returns what building these arguments imports. That should cost the student no time."""
    texts = "".join(each for each in sent if type(each) is str)
    return [library for library, signs in _LIBRARIES.items() if any(s in texts for s in signs)]


def in_child(sent: "Any", shared: dict[int, object]) -> "Any":
    """Returns the arguments that `for_child` sent. All calls of a case have one `shared`."""
    return built(loads(sent, exact=True), shared) if type(sent) is str else sent


def built(data: "Any", shared: dict[int, object]) -> "Any":
    """Returns the value that was described."""
    if type(data) is Table:
        return to_pandas(data)
    if type(data) is not Typed:
        return _live(mapped(data, lambda item: built(item, shared)))
    name, *details = data.form
    if name != SHARED:
        return _made(name, details, built(data.content, shared))
    if details[0] not in shared:
        shared[details[0]] = built(data.content, shared)
    return shared[details[0]]


def _live(value: "Any") -> "Any":
    """Returns what stands for a value in a call. Only a checker gets objects and iterators."""
    cls = type(value)
    if cls is Array:
        return __import__("numpy").array(list(value)).reshape(value.shape)
    if cls is Record:
        return type(value.name.replace("\0", ""), (_Fields,), {})(value.fields)
    return value.items if cls is Yielded else bare(value)


class _Fields:
    def __init__(self, fields: "dict[str, Any]") -> None:
        vars(self).update(fields)


def _made(name: str, details: "list[Any]", content: "Any") -> object:
    import collections

    if name in ("array", "scalar"):
        numpy = __import__("numpy")
        if name == "scalar":
            return getattr(numpy, details[0])(content)
        array = numpy.empty(details[1:], details[0])
        if array.size:
            array[...] = content
        return array
    if name == "deque":
        return collections.deque(content, *details)
    if name == "defaultdict":
        return collections.defaultdict(_FACTORIES[details[0]], content)
    if name == "namedtuple":
        return collections.namedtuple(details[0], details[1:], rename=True)(*content)
    return bytearray(content) if name == "bytearray" else getattr(collections, name)(content)


def bare(data: "Any") -> "Any":
    """Returns the value as its built-in type. What it holds stays as it is."""
    while type(data) is Typed:
        data = data.content
    if type(data) is Record:
        return data.base
    if type(data) is Single:
        return float(data)
    return list(data) if type(data) in (Chars, Array) else data


def plain(data: "Any") -> "Any":
    """Returns the value with built-in types at every depth."""
    return mapped(bare(data), plain)


def mapped(value: "Any", change: "Callable[[Any], Any]") -> "Any":
    """Returns the value with each thing that it holds changed. Scalars may be passed over."""
    cls = type(value)
    if cls is Typed:
        return Typed(value.form, change(value.content))
    if cls is Record:
        return Record(value.name, {n: change(e) for n, e in value.fields.items()}, value.counts_as)
    if cls is Yielded:
        return Yielded(mapped(value.items, change), value.goes_on)
    if cls is Array:
        return Array(mapped(list(value), change), value.shape)
    try:
        if cls is dict:
            return {change(key): change(item) for key, item in value.items()}
        if isinstance(value, _CONTAINERS) and not _SCALARS.issuperset(map(type, value)):
            return cls(map(change, value))
    except TypeError:  # An object in a set or a key has become a tuple with a list in it.
        pass
    return value


def held(value: "Any") -> "Iterable[Any]":
    """Returns the things that a value holds."""
    cls = type(value)
    if cls is dict:
        return (*value, *value.values())
    if cls is Record:
        return value.fields.values()  # type: ignore[no-any-return]
    if cls is Yielded:
        return value.items  # type: ignore[no-any-return]
    return value if isinstance(value, _CONTAINERS) else ()
