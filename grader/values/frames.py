"""Between pandas' frames and series, and `Table`. Only a child that has pandas comes here."""

from grader.values.encoding import NotPlainData, from_numpy
from grader.values.forms import Record, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_of_pandas(value: object) -> bool:
    return any(each.__module__.partition(".")[0] == "pandas" for each in type(value).__mro__)


def from_pandas(value: "Any") -> "Any":
    """Returns what a value of pandas holds. Raises NotPlainData for one that holds no data."""
    import pandas

    if isinstance(value, pandas.Series):
        return Table([[each] for each in _cells(value)], None, _labels(value.index))
    if isinstance(value, pandas.DataFrame):
        columns = [_cells(column) for _, column in value.items()]
        rows = [[column[n] for column in columns] for n in range(len(value))]
        return Table(rows, _cells(value.columns), _labels(value.index))
    if isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
        return _cells(value)
    if isinstance(value, pandas.Interval):
        return Record("Interval", {n: getattr(value, n) for n in ("left", "right", "closed")})
    if isinstance(value, pandas.Period):
        return Record("Period", {"value": str(value)})
    if value is pandas.NA:
        return float("nan")
    raise NotPlainData("type", type(value).__name__)


def _labels(index: "Any") -> "list[Any] | None":
    """Returns None for those that pandas gives by itself. A group's keys may be 0, 1, 2 too."""
    labels = _cells(index)
    is_default = type(index).__name__ == "RangeIndex" and index.name is None
    return None if is_default and labels == list(range(len(labels))) else labels


def _cells(column: "Any") -> "list[Any]":
    if getattr(column, "nlevels", 1) > 1:
        levels = (_cells(column.get_level_values(n)) for n in range(column.nlevels))
        return list(zip(*levels, strict=True))
    if column.dtype.kind == "f":
        numbers = getattr(column.dtype, "numpy_dtype", getattr(column.dtype, "subtype", None))
        items = from_numpy(column.to_numpy(numbers or column.dtype, na_value=float("nan")))
    else:
        items = list(column)
    gaps = column.isna().tolist()
    return [None if is_gap else each for each, is_gap in zip(items, gaps, strict=True)]


def as_argument(value: "Any") -> Table:
    """Returns a table from which `to_pandas` makes the like again, or raises NotPlainData."""
    refusal = NotPlainData("type", type(value).__name__)
    if type(table := from_pandas(value)) is not Table:
        raise refusal
    levels = [value.index.get_level_values(n) for n in range(value.index.nlevels)]
    dtypes = [value.dtype] if table.columns is None else value.dtypes
    table.details = {
        "dtypes": list(map(_described, dtypes)),
        "index_dtypes": [_described(level.dtype) for level in levels],
        "index_names": list(value.index.names),
    }
    if table.columns is None:
        table.details["name"] = value.name
    else:
        table.details["column_names"] = list(value.columns.names)
    try:
        if to_pandas(table).equals(value):
            return table
    except (TypeError, ValueError):
        pass
    raise refusal


def _described(dtype: "Any") -> "Any":
    is_category = str(dtype) == "category"
    return [_cells(dtype.categories), bool(dtype.ordered)] if is_category else str(dtype)


def to_pandas(table: Table) -> "Any":
    """Returns the frame or series. Where the table names no types, pandas chooses them."""
    import pandas

    details = table.details
    dtypes = details.get("dtypes") or [None] * table.width
    columns = [_column([row[n] for row in table.rows], each) for n, each in enumerate(dtypes)]
    if table.columns is None:
        made = pandas.Series(columns[0], name=details.get("name"))
    else:
        made = pandas.DataFrame(dict(enumerate(columns)), index=range(len(table)))
        made.columns = pandas.Index(table.columns)
        made.columns.names = details.get("column_names") or made.columns.names
    made.index = _index(table)
    return made


def _column(cells: "list[Any]", dtype: "Any") -> "Any":
    import pandas

    if type(dtype) is list:
        dtype = pandas.CategoricalDtype(*dtype)
    return pandas.Series(cells, dtype=dtype)


def _index(table: Table) -> "Any":
    import pandas

    names, dtypes = (table.details.get(key) or [None] for key in ("index_names", "index_dtypes"))
    if len(names) > 1:
        labels: list[Any] = table.index
        levels = [_column([label[n] for label in labels], each) for n, each in enumerate(dtypes)]
        return pandas.MultiIndex.from_arrays(levels, names=names)
    if table.is_numbered:
        return pandas.RangeIndex(len(table), name=names[0])
    return pandas.Index(_column(table.index, dtypes[0]), name=names[0])
