"""The way in: check the options, then read the data as a matrix or as a table."""

from collections.abc import Iterable
from typing import Literal

from tutor.errors import TutorError, choose
from tutor.reading.columns import select
from tutor.reading.grid import Options
from tutor.reading.matrix import as_matrix
from tutor.reading.records import Observations, Proximities
from tutor.reading.sources import to_grid
from tutor.reading.table import as_table
from tutor.reading.totals import without_totals

KINDS = ("observations", "distances", "similarities")


def load(
    data: object,
    *,
    kind: str | None = None,
    labels: str | int | Iterable[object] | Literal[False] | None = None,
    columns: str | int | Iterable[object] | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> Observations | Proximities:
    """Read a file, pasted text, an upload or Python data. Each option overrides a guess."""
    if kind is not None:
        kind = choose("kind of data", kind, KINDS)
    if decimal not in (None, ".", ","):
        raise TutorError(f'The decimal mark cannot be {decimal!r}. Use decimal="." or decimal=",".')
    if header is not None and not isinstance(header, bool):
        raise TutorError(
            f"header={header!r} is not understood. Use header=True if the first row names "
            "the columns, or header=False if it is data."
        )
    grid = without_totals(to_grid(data, Options(header, sheet, encoding, decimal)))
    selection = select(grid, labels, columns)
    matrix = None if kind == "observations" else as_matrix(selection, kind)
    return matrix or as_table(selection)
