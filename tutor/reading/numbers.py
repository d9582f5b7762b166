"""Columns of cells into numbers, with one decimal mark for them all."""

import math
import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from tutor.errors import TutorError
from tutor.reading.cells import NUMBER, UNITS, Cell, is_number, quote
from tutor.reading.grid import Floats

Columns = Sequence[Sequence[Cell]]
Place = Callable[[int, int], str]
"""Words for where a row and a column meet."""

OTHER = {".": ",", ",": "."}
_PLAIN = {
    mark: str.maketrans({mark: ".", "−": "-", "–": "-"} | dict.fromkeys(f"{other}'’ {UNITS}"))
    for mark, other in OTHER.items()
}
_UNIT = re.compile(f"[{UNITS}]")
_SAY = 'Pass decimal="." or decimal="," to say which is the decimal mark.'


def to_numbers(
    columns: Columns, decimal: str | None, place: Place, separator: str = ""
) -> tuple[Floats, tuple[str, ...]]:
    """The numbers, with NaN for any other cell, and notes on how they were read."""
    mark, notes = (decimal, ()) if decimal else _decimal_mark(columns, place, separator)
    values = np.empty((len(columns[0]), len(columns)))
    for j, column in enumerate(columns):
        known = {cell: _value(cell, mark) for cell in set(column)}
        values[:, j] = [known[cell] for cell in column]
        if _UNIT.search("".join(cell for cell in known if isinstance(cell, str))):
            _check_one_unit(column, values[:, j], j, place)
    if spaced := next((c for c in _marked(columns, " ") if re.search(r"\d \d", c[2])), None):
        notes += (f"{quote(spaced[2])} was read as one number.",)
    return values, notes


def _value(cell: Cell, mark: str) -> float:
    if not isinstance(cell, str):
        return cell
    return float(cell.translate(_PLAIN[mark])) if NUMBER[mark].fullmatch(cell) else math.nan


def _marked(columns: Columns, mark: str) -> Iterator[tuple[int, int, str]]:
    """Each number written with this mark in it, and where it is."""
    for j, column in enumerate(columns):
        for i, cell in enumerate(column):
            if isinstance(cell, str) and mark in cell and is_number(cell):
                yield i, j, cell


def _decimal_mark(columns: Columns, place: Place, separator: str) -> tuple[str, tuple[str, ...]]:
    def name(found: tuple[int, int, str]) -> str:
        return f"{quote(found[2])} ({place(found[0], found[1])})"

    # "12,5" settles the mark, since it is a number in one way only. "1,234" does not.
    proof = {}
    for mark, other in OTHER.items():
        sure = (c for m in OTHER for c in _marked(columns, m) if not NUMBER[other].fullmatch(c[2]))
        if found := next(sure, None):
            proof[mark] = found
    if len(proof) == 2:
        raise TutorError(
            f"{name(proof['.'])} has a decimal point, but {name(proof[','])} has a decimal "
            "comma. Write all the numbers in one way."
        )
    for mark in proof:
        grouped = next(_marked(columns, OTHER[mark]), None)
        if grouped is None:
            return mark, ()
        return mark, (f"{quote(grouped[2])} was read as {_value(grouped[2], mark):.15g}.",)

    doubt = next(_marked(columns, ","), None)
    if not doubt and separator != ",":
        # Points are decimal marks, unless they come with semicolons or beside a bare 987.
        hundreds = [any(re.fullmatch(r"\d{3}", str(cell)) for cell in c) for c in columns]
        doubt = next((c for c in _marked(columns, ".") if separator == ";" or hundreds[c[1]]), None)
    if doubt:
        small, large = sorted((_value(doubt[2], mark) for mark in OTHER), key=abs)
        raise TutorError(f"{name(doubt)} could mean {small:g} or {large:g}. {_SAY}")
    return ".", ()


def _check_one_unit(column: Sequence[Cell], values: Floats, j: int, place: Place) -> None:
    """Signs such as % and $ are dropped, which is safe only if a column keeps to one."""
    first: dict[str, int] = {}
    for i in np.flatnonzero(np.abs(values) > 0).tolist():
        first.setdefault("".join(_UNIT.findall(str(column[i]))), i)
    if len(first) > 1:
        a, b = (f"{quote(str(column[i]))} ({place(i, j)})" for i in list(first.values())[:2])
        raise TutorError(f"{a} and {b} are not in the same unit. Write them in one way.")
