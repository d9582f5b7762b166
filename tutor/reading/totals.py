"""Rows of totals or means under the data, which must not be clustered as objects."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tutor.reading.cells import is_word, quote, show
from tutor.reading.grid import Grid

_TOTAL = re.compile(r"(?:grand )?(?:total[es]?|sum|summe|gesamt|all|mean|average|avg)\b.*", re.I)
MOST_ROWS = 3


def without_totals(grid: Grid) -> Grid:
    """A row goes only if its name and its numbers both say so: Total is also a company."""
    count = len(grid.values)
    end = count
    while end > max(2, count - MOST_ROWS) and _TOTAL.fullmatch(_name(grid, end - 1)):
        end -= 1
    if end == count and count > 2 and _is_unnamed_among_named(grid, count - 1):
        fits = _sums_up(grid, count - 1, count - 1)
        end = count - 1 if fits.size > 1 and fits.all() else count
    if end == count:
        return grid
    rows = ", ".join(_describe(grid, row) for row in range(end, count))
    if not all(_sums_up(grid, row, end).any() for row in range(end, count)):
        doubt = f"Kept {rows} as data, since the rows above do not add up to it."
        return replace(grid, notes=(*grid.notes, doubt))
    return replace(
        grid,
        values=grid.values[:end],
        written={j: cells[:end] for j, cells in grid.written.items()},
        index=grid.index and grid.index[:end],
        notes=(*grid.notes, f"Skipped {rows}, which sums up the others."),
    )


def _name(grid: Grid, row: int) -> str:
    if grid.index:
        return grid.index[row]
    return next((show(cells[row]) for cells in grid.written.values() if is_word(cells[row])), "")


def _describe(grid: Grid, row: int) -> str:
    name = _name(grid, row)
    return f"row {grid.line(row)}" + f" ({quote(name)})" * bool(name)


def _is_unnamed_among_named(grid: Grid, row: int) -> bool:
    return not _name(grid, row) and bool(_name(grid, row - 1))


def _sums_up(grid: Grid, row: int, end: int) -> NDArray[np.bool_]:
    """For each number in the row, whether it is the sum or the mean of those above `end`."""
    filled = np.isfinite(grid.values[row])
    given = grid.values[row, filled]
    with np.errstate(all="ignore"):
        sums = np.nansum(grid.values[:end, filled], axis=0)
        fits = [np.isclose(given, sums / count, rtol=0.002, atol=0) for count in (1, end)]
    return np.asarray(fits[0] | fits[1])
