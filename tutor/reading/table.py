"""The selected columns as observations: a row for each object, with nothing missing."""

import re

import numpy as np
from numpy.typing import NDArray

from tutor.errors import TutorError
from tutor.reading.cells import quote, show
from tutor.reading.columns import Selection
from tutor.reading.grid import Floats, check_table_size
from tutor.reading.magnitude import check_not_huge, check_not_tiny
from tutor.reading.names import object_labels
from tutor.reading.records import Observations

LONG_RUN = 10
_CODE = re.compile(
    r"class|group|cluster|target|category|species|type|label|region|sex|gender", re.I
)


def as_table(selection: Selection) -> Observations:
    values = selection.values
    if selection.grid.uneven:
        raise TutorError(selection.grid.uneven)
    if len(values) < 2:
        raise TutorError(
            "There is only one object, and clustering needs at least two. Put each object in "
            "a row of its own."
        )
    names = [selection.names[j] for j in selection.kept]
    missing = np.isnan(values)
    empty = np.array(_is_blank(selection))
    if empty.all() or (missing := missing & ~empty).any():
        raise TutorError(_missing(selection, np.argwhere(missing)))
    check_table_size(len(values), int((~empty).sum()))
    sizes = np.fmax(values.max(axis=0), -values.min(axis=0))
    check_not_huge(values, float(np.nanmax(sizes)), selection.place)
    for name, size in zip(names, sizes.tolist()):
        check_not_tiny(size, f"column {name}")

    left_out = {**selection.left_out, **{n: "empty" for n, gone in zip(names, empty) if gone}}
    if empty.any():
        values, names = values[:, ~empty].copy(), [n for n in names if n not in left_out]
    labels, notes = object_labels(selection.labels, len(values))
    values.flags.writeable = False
    notes = selection.notes + notes + _doubts(names, values)
    return Observations(labels, tuple(names), values, selection.groups, left_out, notes)


def _is_blank(selection: Selection) -> list[bool]:
    """For each column, whether nothing at all was written in it, not even NA."""
    written = selection.grid.written
    return [j in written and all(cell == "" for cell in written[j]) for j in selection.kept]


def _missing(selection: Selection, places: NDArray[np.intp]) -> str:
    i, j = places[0].tolist()
    cell = show(selection.grid.cell(i, selection.kept[j]))
    found = f"it holds {quote(cell)}" if cell else "it is empty or NaN"
    count = f" In all, {len(places):,} values are missing." if len(places) > 1 else ""
    return (
        f"{selection.place(i, j)} has a missing value: {found}.{count} A distance needs every "
        "number. Fill it in, delete the row, or leave the column out by naming the others "
        "in columns=."
    )


def _doubts(names: list[str], values: Floats) -> tuple[str, ...]:
    """Notes on what was kept as measurements, though it looks like something else."""
    if len(values) == len(names) > 2 and np.array_equal(values, values.T):
        return ("It is symmetric, but a matrix of distances would have a diagonal of zeros.",)
    notes = []
    for name, column in zip(names, values.T) if len(names) > 1 else ():
        if len(column) >= LONG_RUN and column[0] in (0, 1) and (np.diff(column) == 1).all():
            notes.append(f"{name} only counts the rows; to leave it out, use columns=.")
        elif _CODE.fullmatch(name) and (column == np.floor(column)).all():
            notes.append(f"{name} was used as a variable; if it is a code, use columns=.")
    return tuple(notes[:2])
