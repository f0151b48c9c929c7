"""How the values of numpy and pandas cross. Neither is imported until one of its values does."""

from operator import eq
from typing import Any

from grader.languages.python.bridge.containers import SORTS, Sort
from grader.languages.python.bridge.copies import FORMS, Form, library

_NUMBERS = "bool bool_ datetime64 timedelta64 longlong ulonglong intc uintc complex64 complex128"
_SIZED = [f"{kind}{bits}" for kind in ("int", "uint", "float") for bits in (8, 16, 32, 64)]
_INDEXES = "Index DatetimeIndex TimedeltaIndex CategoricalIndex PeriodIndex IntervalIndex"


def _dtype_apart(dtype: Any) -> Any:
    return tuple(dtype.descr) if dtype.names else dtype.str


def _dtype(form: Any) -> Any:
    return library("numpy").dtype(form if isinstance(form, str) else list(form))


def _cells(array: Any) -> list[Any]:
    return list(array.flat) if array.dtype.hasobject else [array.tobytes()]


def _fill_array(array: Any, cells: list[Any]) -> None:
    if not array.dtype.hasobject:
        array[...] = library("numpy").frombuffer(cells[0], array.dtype).reshape(array.shape)
        return
    for index, cell in enumerate(cells):
        array.flat[index] = cell


def _same_cells(now: list[Any], before: list[Any]) -> bool:
    pairs = zip(now, before, strict=False)
    is_same = all(a is b or (type(a) is type(b) is bytes and a == b) for a, b in pairs)
    return is_same and len(now) == len(before)


def _column_apart(values: Any) -> tuple[Any, ...]:
    """Returns a series or an index as a tuple that equals another only if the values do."""
    if (dtype := values.dtype).name == "category":
        categories = _column_apart(dtype.categories)
        return "category", categories, dtype.ordered, tuple(values.array.codes.tolist())
    if isinstance(dtype, library("numpy").dtype) and not dtype.hasobject:
        return "bytes", dtype.str, values.to_numpy().tobytes()
    return "objects", str(dtype), tuple(values.tolist())


def _column(form: str, *parts: Any) -> Any:
    pandas = library("pandas")
    if form == "category":
        categories, ordered, codes = parts
        return pandas.Categorical.from_codes(codes, _column(*categories), ordered=ordered)
    if form == "bytes":
        return library("numpy").frombuffer(parts[1], _dtype(parts[0])).copy()
    return pandas.Series(list(parts[1]), dtype=str(parts[0])).array


def _index_apart(index: Any) -> tuple[Any, ...]:
    if (name := type(index).__name__) == "RangeIndex":
        return name, index.name, range(index.start, index.stop, index.step)
    if name == "MultiIndex":
        return name, *(_index_apart(index.get_level_values(n)) for n in range(index.nlevels))
    return "Index", index.name, _column_apart(index), getattr(index, "freqstr", None)


def _index(form: str, *parts: Any) -> Any:
    pandas = library("pandas")
    if form == "RangeIndex":
        return pandas.RangeIndex(parts[1], name=parts[0])
    if form == "MultiIndex":
        return pandas.MultiIndex.from_arrays([_index(*level) for level in parts])
    name, column, frequency = parts
    values = _column(*column)
    index = pandas.Index(values, dtype=values.dtype, name=name, tupleize_cols=False)
    return type(index)(index, freq=frequency) if frequency else index


def _series(index: Any, column: Any, name: Any = None) -> Any:
    values = _column(*column)
    return library("pandas").Series(values, index=index, dtype=values.dtype, name=name)


def _fill_series(series: Any, parts: list[Any]) -> None:
    index, column, name = parts
    series.__init__(_series(_index(*index), column), name=name)


def _frame_contents(frame: Any) -> list[Any]:
    columns = (_column_apart(column) for _, column in frame.items())
    return [_index_apart(frame.index), _index_apart(frame.columns), *columns]


def _fill_frame(frame: Any, parts: list[Any]) -> None:
    index, labels, *columns = parts
    by_place = {place: _series(None, column) for place, column in enumerate(columns)}
    index = _index(*index)
    frame.__init__(by_place, index=range(len(index)))
    frame.index, frame.columns = index, _index(*labels)


def _same_parts(now: list[Any], before: list[Any]) -> bool:
    try:
        return eq(now, before)  # type: ignore[no-any-return]
    except (TypeError, ValueError):  # A missing value or an array has no truth value.
        return False


def _of_pandas(name: str, fields: str) -> Form:
    return Form(
        lambda value: tuple(getattr(value, each) for each in fields.split()),
        lambda *parts: getattr(library("pandas"), name)(*parts),
    )


_NUMBER = Form(
    lambda number: (number.dtype.str, number.tobytes()),
    lambda dtype, data: library("numpy").frombuffer(data, _dtype(dtype))[0],
)
_DTYPE = Form(lambda dtype: (_dtype_apart(dtype),), _dtype)
FORMS.update(
    {f"numpy.{name}": _NUMBER for name in (*_NUMBERS.split(), *_SIZED)}
    | {f"numpy.{name.title().replace('Ui', 'UI')}DType": _DTYPE for name in (*_SIZED, "bool")}
    | {"numpy.str_": Form(lambda text: (str(text),), lambda text: library("numpy").str_(text))}
    | {
        f"pandas.{name}": Form(_index_apart, _index)
        for name in (*_INDEXES.split(), "RangeIndex", "MultiIndex")
    }
    | {
        "pandas.NAType": Form(lambda _: (), lambda: library("pandas").NA),
        "pandas.NaTType": Form(lambda _: (), lambda: library("pandas").NaT),
        "pandas.Timestamp": Form(
            lambda time: (time.tz_localize(None).isoformat(), time.tzinfo, time.unit),
            lambda text, zone, unit: library("pandas").Timestamp(text, tz=zone).as_unit(unit),
        ),
        "pandas.Timedelta": Form(
            lambda span: (span.to_timedelta64(),), lambda span: library("pandas").Timedelta(span)
        ),
        "pandas.Interval": _of_pandas("Interval", "left right closed"),
        "pandas.Period": _of_pandas("Period", "start_time freqstr"),
    }
)
SORTS.update(
    {
        "numpy.ndarray": Sort(
            empty=lambda _, head: library("numpy").zeros(head[1], _dtype(head[0])),
            contents=_cells,
            fill=_fill_array,
            head=lambda array: (_dtype_apart(array.dtype), array.shape),
            is_same=_same_cells,
        ),
        "pandas.Series": Sort(
            empty=lambda *_: library("pandas").Series(dtype=object),
            contents=lambda own: [_index_apart(own.index), _column_apart(own), own.name],
            fill=_fill_series,
            is_same=_same_parts,
        ),
        "pandas.DataFrame": Sort(
            empty=lambda *_: library("pandas").DataFrame(),
            contents=_frame_contents,
            fill=_fill_frame,
            is_same=_same_parts,
        ),
    }
)
