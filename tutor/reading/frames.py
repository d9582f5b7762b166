"""A DataFrame, or a dict of columns, into a grid."""

from collections.abc import Mapping, Sized
from typing import Any

import numpy as np
import pandas as pd

from tutor.errors import TutorError
from tutor.reading.cells import to_cell
from tutor.reading.grid import Grid, check_size
from tutor.reading.names import name_of
from tutor.reading.numbers import to_numbers


def from_frame(frame: pd.DataFrame, decimal: str | None) -> Grid:
    check_size(*frame.shape)
    if frame.empty:
        raise TutorError("The data is empty. Give at least two objects, one in each row.")
    header, index = _names(frame.columns), _names(frame.index)
    numeric = np.array([dtype.kind in "iuf" for dtype in frame.dtypes])
    if numeric.all():
        return Grid(_floats(frame), header=header, index=index)

    others = np.flatnonzero(~numeric).tolist()
    written = {j: [to_cell(value) for value in frame.iloc[:, j].tolist()] for j in others}
    values = np.full(frame.shape, np.nan)
    values[:, numeric] = _floats(frame.loc[:, numeric])

    def place(i: int, j: int) -> str:
        return f"row {i + 1}, column {header[others[j]] if header else others[j] + 1}"

    values[:, others], notes = to_numbers(list(written.values()), decimal, place)
    nominal = {j for j in others if isinstance(frame.dtypes.iloc[j], pd.CategoricalDtype)}
    return Grid(values, written, header, index, nominal=nominal, notes=notes)


def from_mapping(data: Mapping[Any, Any]) -> pd.DataFrame:
    """A dict of columns or, if it holds single numbers, of objects."""
    lengths = {
        k: len(v)
        for k, v in data.items()
        if np.iterable(v) and isinstance(v, Sized) and not isinstance(v, str)
    }
    check_size(*((max(lengths.values()), len(data)) if lengths else (len(data), 1)))
    try:
        return pd.DataFrame(dict(data)) if lengths else pd.Series(dict(data)).to_frame()
    except (OverflowError, TypeError, ValueError):
        counts = ", ".join(f"{name} has {count}" for name, count in list(lengths.items())[:10])
        raise TutorError(
            f"Each column must be a flat list with one value for each object, but {counts}."
        ) from None


def _floats(frame: pd.DataFrame) -> Any:
    if not all(isinstance(dtype, np.dtype) for dtype in frame.dtypes):
        frame = frame.astype(np.float64)  # pandas' own types have their own mark for a gap
    return np.array(frame.to_numpy(), dtype=np.float64, order="C")


def _names(axis: "pd.Index[Any]") -> list[str] | None:
    """The names along one side of a frame, unless they are just pandas' 0, 1, 2, ...."""
    if axis.name is None and axis.dtype.kind in "iu" and axis.equals(pd.RangeIndex(len(axis))):
        return None
    return [name_of(name) for name in axis.tolist()]
