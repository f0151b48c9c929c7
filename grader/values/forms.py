"""The classes of plain data that Python lacks. The child has this module too."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

AS_TUPLE, AS_VALUE, AS_MEMBER, AS_CLASS = "tuple", "value", "member", "class"
ABOVE = "…"
"""The one field of an object that stands within itself: how many objects further out it is."""


class Single(float):
    """A float that was computed with 32 bits, and so has seven digits."""


class Chars(list[str]):
    """An array of characters, which stands for a text as well as for a list."""


class Typed:
    """Plain data with the form in which it is passed as an argument. See `typed.py`."""

    def __init__(self, form: "tuple[Any, ...]", content: "Any") -> None:
        self.form = form
        self.content = content

    def __eq__(self, other: object) -> bool:
        return type(other) is Typed and (self.form, self.content) == (other.form, other.content)

    def __hash__(self) -> int:
        return hash((self.form, self.content))

    def __repr__(self) -> str:
        return f"Typed({self.form!r}, {self.content!r})"


class Array(list["Any"]):
    """An array, as nested lists. Only an empty one needs its shape to be told."""

    def __init__(self, rows: "Any" = (), shape: "tuple[int, ...] | None" = None) -> None:
        super().__init__(rows)
        self.shape = shape or _shape_of(self)


def _shape_of(rows: "list[Any]") -> tuple[int, ...]:
    shape, level = [len(rows)], rows
    while level and all(type(row) is list and len(row) == len(level[0]) for row in level):
        shape.append(len(level[0]))
        level = [item for row in level for item in row]
    return tuple(shape)


class Table:
    """A frame, or without `columns` a series. A missing value is None."""

    def __init__(
        self,
        rows: "list[list[Any]]",
        columns: "list[Any] | None",
        index: "list[Any] | None" = None,
        details: "dict[str, Any] | None" = None,
    ) -> None:
        self.rows, self.columns = rows, columns
        self.index = list(range(len(rows))) if index is None else index
        self.is_numbered = index is None
        """Whether its labels only count its rows."""
        self.details = details or {}
        """Types and names, which only an argument needs."""

    @property
    def width(self) -> int:
        return 1 if self.columns is None else len(self.columns)

    def only(self, places: "list[int]") -> "Table":
        """Returns the table with only these rows."""
        index = None if self.is_numbered else [self.index[n] for n in places]
        return Table([self.rows[n] for n in places], self.columns, index, self.details)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"Table({self.rows!r}, {self.columns!r}, {self.index!r})"


class Record:
    """An object, by its public fields. One without any stands for what cannot be read."""

    def __init__(self, name: str, fields: "dict[str, Any]", counts_as: str = "") -> None:
        self.name, self.fields = name, fields
        self.counts_as = counts_as
        """AS_TUPLE for a named tuple. An enum has AS_VALUE if it is a number or a text too, and
        else AS_MEMBER. With AS_CLASS, its name counts."""

    @property
    def base(self) -> "Any":
        """The built-in value that it is too, or else itself."""
        if self.counts_as == AS_TUPLE:
            return tuple(self.fields.values())
        return self.fields.get(AS_VALUE) if self.counts_as == AS_VALUE else self

    def __repr__(self) -> str:
        return f"Record({self.name!r}, {self.fields!r})"


class Yielded:
    """What an iterator gave."""

    def __init__(self, items: "list[Any]", goes_on: bool = False) -> None:
        self.items = items
        self.goes_on = goes_on
        """Whether it was asked for no more than these."""

    def __repr__(self) -> str:
        return f"Yielded({self.items!r}, {self.goes_on})"
