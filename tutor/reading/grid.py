"""The stages that data passes through on its way in: rows of cells, then a grid."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tutor import limits
from tutor.reading.cells import Cell, show

Floats = NDArray[np.float64]

MARGIN = 50
"""How many rows or columns may go to titles, labels and the like."""


@dataclass(frozen=True)
class Options:
    """What the user said about the form of the data."""

    header: bool | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    decimal: str | None = None


@dataclass(frozen=True)
class Row:
    """A row as it was written, and its line in the file, from 1."""

    line: int
    cells: list[Cell]

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]

    @property
    def reach(self) -> int:
        """The number of cells, up to the last that is filled."""
        count = len(self.cells)
        while count and self.cells[count - 1] == "":
            count -= 1
        return count


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of data, before anything is known about what it means."""

    values: Floats
    """Our own copy, with NaN wherever there is no number."""
    written: Mapping[int, Sequence[Cell]] = field(default_factory=dict)
    """The cells of each column that did not arrive as numbers."""
    header: Sequence[str] | None = None
    index: Sequence[str] | None = None
    nominal: Set[int] = frozenset()
    """Columns that pandas holds as categories, even if those are numbers."""
    lines: Sequence[int] | None = None
    uneven: str | None = None
    """If the rows differ in length, why they cannot be a table."""
    notes: tuple[str, ...] = ()

    def cell(self, row: int, column: int) -> Cell:
        if column in self.written:
            return self.written[column][row]
        return float(self.values[row, column])

    def texts(self, column: int) -> list[str]:
        return [show(self.cell(row, column)) for row in range(len(self.values))]

    def line(self, row: int) -> int:
        return self.lines[row] if self.lines else row + 1


def check_size(rows: int, columns: int) -> None:
    """Refuse, before it is read, a shape that can be neither a table nor a matrix.

    Some of it may be titles and labels, so the exact check comes later.
    """
    if abs(rows - columns) <= MARGIN:
        if rows > limits.MATRIX_OBJECTS + MARGIN:
            limits.check(rows, limits.MATRIX_OBJECTS, "rows in a matrix")
    elif (
        rows > limits.TABLE_OBJECTS + MARGIN
        or columns > limits.VARIABLES + MARGIN
        or (rows - MARGIN) * (columns - 2) > limits.TABLE_CELLS
    ):
        check_table_size(rows, columns)


def check_table_size(rows: int, columns: int) -> None:
    limits.check(rows, limits.TABLE_OBJECTS, "rows")
    limits.check(columns, limits.VARIABLES, "columns", "Keep only the variables that matter.")
    limits.check(rows * columns, limits.TABLE_CELLS, "cells")
