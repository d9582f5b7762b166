"""What each column is for: the labels, a variable, or neither."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from tutor import limits
from tutor.errors import TutorError
from tutor.reading.cells import counts_up, is_gap, is_meant_as_number, quote, whole_numbers
from tutor.reading.grid import Floats, Grid
from tutor.reading.names import distinct, name_of

_ID = re.compile(r"(?i:(?:.*[ _.-])?id|id[ _.-].*|unnamed: 0)|.*[a-z]I[Dd]")
_LABEL = re.compile(r"(?:.*[ _])?names?|labels?|objects?", re.I)
_COUNTER = re.compile(
    r"(?:(?:row|case|obs|observation|object|item|point|subject|sample|student|customer|individual"
    r"|serial|s[lr]?(?=[ _.]*no)|name|label)[ _.]*)?(?:no|nr|num|number|#|№|n°|nº)?\.?"
    r"|index|idx|rownames",
    re.I,
)


@dataclass(frozen=True, eq=False)
class Selection:
    """The columns of numbers, with all that is known about the rest."""

    grid: Grid
    kept: Sequence[int]
    names: Sequence[str]
    """Of every column of the grid."""
    values: Floats
    row_names: Sequence[str] | None
    labels: Sequence[str] | None
    """The row names, unless the user gave a list or wanted none."""
    labels_given: bool
    left_out: Mapping[str, str]
    groups: Mapping[str, tuple[str, ...]]
    notes: tuple[str, ...]

    def place(self, row: int, column: int) -> str:
        """Words for a cell of `values`."""
        name = f" ({self.row_names[row]})" if self.row_names and self.row_names[row] else ""
        return f"Row {self.grid.line(row)}{name}, column {self.names[self.kept[column]]}"


def select(grid: Grid, labels: object, columns: object) -> Selection:
    gaps = [j in grid.written and np.isnan(column).any() for j, column in enumerate(grid.values.T)]
    every = range(grid.values.shape[1])
    text = [j for j in every if j in grid.nominal or (gaps[j] and _is_text(grid, j))]
    names, notes = _column_names(grid, text)
    asked = None if columns is None else _find_all(columns, names)
    spare = [j for j in every if asked is None or j not in asked]
    ids = [j for j in spare if j not in text and _is_id(grid, j)]
    if asked is None and len(ids) + len(text) == len(names):
        ids = []

    guess = None if grid.index else _label_column(grid, [j for j in text if j in spare], ids)
    given = None
    if isinstance(labels, str | int | np.integer) and not isinstance(labels, bool):
        guess = _find(labels, names)
    elif labels is not None and not isinstance(labels, bool):
        given = [name_of(label) for label in _listed(labels, "labels")]
    elif labels is None and guess and grid.header and guess - 1 not in ids:
        notes += (f"The labels are from {names[guess]}.",)
    row_names = grid.index if guess is None else grid.texts(guess)
    overridden = labels is False or given is not None
    source = None if overridden else guess

    unused = {source, *text, *ids}
    kept = [j for j in every if j not in unused] if asked is None else asked
    others = sorted(set(every) - {source, *kept})
    why = dict.fromkeys(text, "text, not numbers") | dict.fromkeys(grid.nominal, "categories")
    why |= dict.fromkeys(ids, "an ID, not a measurement")
    selection = Selection(
        grid,
        kept,
        names,
        grid.values if kept == list(every) else grid.values.take(kept, axis=1),
        row_names,
        labels=given if overridden else row_names,
        labels_given=overridden,
        left_out={names[j]: why.get(j, "not chosen") for j in others},
        groups={names[j]: tuple(grid.texts(j)) for j in others if j in text},
        notes=grid.notes + notes,
    )
    _check_cells(selection, [k for k, j in enumerate(kept) if gaps[j]])
    return selection


def _is_text(grid: Grid, j: int) -> bool:
    """A column that is half numbers is a variable with mistakes in it, never text."""
    cells = [cell for cell in grid.written.get(j, ()) if not is_gap(cell)]
    return 2 * sum(map(is_meant_as_number, cells)) < len(cells)


def _is_id(grid: Grid, j: int) -> bool:
    """Only the header can show that numbers are names: 1, 2, 3 may well be measurements."""
    if grid.header is None:
        return False
    name = grid.header[j]
    if _ID.fullmatch(name):
        column = grid.values[:, j]
        return bool((np.isnan(column) | (column == np.floor(column))).all())
    square = j == 0 and len(grid.header) - 1 == len(grid.values)
    if square and set(grid.header[1:]) == set(grid.texts(0)):
        return True
    if j == 0 and name == "":
        return len(set(whole_numbers(grid.texts(0)))) == len(grid.values)
    return bool(name and _COUNTER.fullmatch(name)) and counts_up(grid.texts(j))


def _label_column(grid: Grid, text: list[int], ids: list[int]) -> int | None:
    """The text that best tells the objects apart, or else an ID."""
    ranks = {}
    for j in text:
        variety = len(set(grid.texts(j)))
        called_so = bool(grid.header and _LABEL.fullmatch(grid.header[j]))
        if 2 * variety > len(grid.values):
            ranks[j] = (called_so, variety)
    return max(ranks, key=ranks.__getitem__) if ranks else next(iter(ids), None)


def _column_names(grid: Grid, text: list[int]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    numbers = count(1)
    names = []
    for j, name in enumerate(grid.header or [""] * grid.values.shape[1]):
        made_up = f"column {j + 1}" if j in text else f"x{next(numbers)}"
        names.append(name or made_up)
    return distinct(names, "column names")


def _listed(given: object, option: str) -> list[object]:
    if not isinstance(given, Iterable) or not np.iterable(given):
        raise TutorError(f"{option}={given!r} is not understood. Give a name or a list of names.")
    return list(islice(given, limits.TABLE_OBJECTS + 1))


def _find_all(columns: object, names: Sequence[str]) -> list[int]:
    wanted = [columns] if isinstance(columns, str | int) else _listed(columns, "columns")
    found = [_find(column, names) for column in wanted]
    if not found or len(set(found)) < len(found):
        raise TutorError(f"columns={wanted!r} must name at least one column, and none twice.")
    return found


def _find(column: object, names: Sequence[str]) -> int:
    """A column by its name, in any letter case, or by its position from 0."""
    name = name_of(column)
    if name in names:
        return names.index(name)
    alike = [j for j, other in enumerate(names) if other.casefold() == name.casefold()]
    if len(alike) == 1:
        return alike[0]
    if isinstance(column, int | np.integer) and 0 <= column < len(names):
        return int(column)
    listing = ", ".join(names[:20]) + ", …" * (len(names) > 20)
    raise TutorError(f"There is no column called {quote(name)}. Choose from: {listing}.")


def _check_cells(selection: Selection, suspects: list[int]) -> None:
    """Refuse text among the numbers. Whether a gap matters depends on what the data is."""
    grid = selection.grid
    if not selection.kept:
        raise TutorError(
            "No column of numbers was found. The tutor needs at least one variable that was "
            "measured or counted, written as plain numbers."
        )
    for k in suspects:
        for i in np.flatnonzero(np.isnan(selection.values[:, k])).tolist():
            cell = grid.cell(i, selection.kept[k])
            if not is_gap(cell):
                remedy = "Correct it, or choose other variables with columns=."
                if i == 0 and grid.header is None:
                    remedy += " If this row names the columns, pass header=True."
                elif selection.row_names is None:
                    remedy += " If this column names the objects, pass it as labels=."
                raise TutorError(
                    f"{selection.place(i, k)} holds {quote(str(cell))}, which is not a number. "
                    + remedy
                )
