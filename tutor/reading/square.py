"""Fitting a square or a triangle of numbers into a square with one order for both sides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tutor.reading.columns import Selection
from tutor.reading.grid import Floats
from tutor.reading.names import distinct


@dataclass(frozen=True, eq=False)
class Square:
    values: Floats
    """NaN wherever nothing was given."""
    names: Sequence[str] | None
    certain: bool = False
    """Whether the rows and the columns name the same objects."""
    notes: tuple[str, ...] = ()


def to_square(selection: Selection) -> Square | None:
    values, header = selection.values, selection.grid.header
    if abs(values.shape[0] - values.shape[1]) > 1:
        return None
    rows = selection.row_names
    columns = None if header is None else [header[j] for j in selection.kept]
    if rows and columns and (square := _by_name(values, rows, columns)):
        return square
    if values.shape[1] == len(values) + 1 and np.isnan(values[:, -1]).all():
        values = values[:, :-1]  # the last name over a lower triangle without a diagonal
    elif values.shape[1] == len(values) + 1 and np.isnan(values[:, 0]).all():
        values = values[:, 1:]
    elif len(values) == values.shape[1] + 1 and selection.grid.uneven:
        for kept in (values[1:], values[:-1]):  # a name with no numbers, at either end
            if np.isnan(kept).sum() + len(kept) == np.isnan(values).sum():
                return Square(np.ascontiguousarray(kept), rows)
    if len(values) != values.shape[1]:
        return None
    longer = columns and len(columns) > len(values)
    return Square(values, columns if longer or not rows else rows)


def _by_name(values: Floats, rows: Sequence[str], columns: Sequence[str]) -> Square | None:
    """Place each number by its two names, whatever the order of the columns."""
    down, across = _keys(rows), _keys(columns)
    if down == across:
        return Square(
            values, rows, certain=rows[0] != "0"
        )  # pandas numbers both sides of any table
    in_rows, in_columns = set(down), set(across)
    no_column = [key for key in down if key not in in_columns]
    no_row = [key for key in across if key not in in_rows]
    if len(no_column) > 1 or len(no_row) > 1 or not in_rows & in_columns:
        return None
    notes: tuple[str, ...] = ()
    certain = in_rows == in_columns
    name = dict(zip(across, columns)) | dict(zip(down, rows))
    if down[:-1] == across[1:] and is_blank_above(values):
        order = [across[0], *down]
    elif down[1:] == across[:-1] and is_blank_above(values.T):
        order = [*down, across[-1]]
    elif no_row and no_column:
        notes = (f"Column {name[no_row[0]]} was taken to be row {name[no_column[0]]}.",)
        order, across = down, [no_column[0] if key == no_row[0] else key for key in across]
    else:
        order = across if no_row else down
    position = {key: i for i, key in enumerate(order)}
    square = np.full((len(order), len(order)), np.nan)
    square[np.ix_([position[key] for key in down], [position[key] for key in across])] = values
    return Square(square, [name[key] for key in order], certain, notes)


def _keys(names: Sequence[str]) -> list[str]:
    """Names as they are compared: in any letter case, unless that is all that differs."""
    folded = [name.casefold() for name in names]
    return list(distinct(folded if len(set(folded)) == len(set(names)) else names, "names")[0])


def is_blank_above(values: Floats) -> bool:
    """Whether nothing was given above the diagonal."""
    return all(np.isnan(row[i + 1 :]).all() for i, row in enumerate(values))


def with_diagonal(square: Square, lower: bool) -> Square:
    """A triangle that was written without its diagonal has one more object than rows."""
    count = len(square.values) + 1
    values = np.full((count, count), np.nan)
    values[1:, :-1] = square.values if lower else square.values.T
    note = f"The triangle has no diagonal, so it holds {count} objects."
    return Square(values, square.names, notes=(*square.notes, note))
