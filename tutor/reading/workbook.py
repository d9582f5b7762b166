"""One sheet of an .xlsx workbook into rows of cells."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tutor import limits
from tutor.errors import TutorError
from tutor.reading.cells import is_number, quote, to_cell
from tutor.reading.grid import MARGIN, Row, check_size

UNPACKED_BYTES = 5 * limits.FILE_BYTES
OTHER_TAGS = 1_000_000
EXCEL_ROWS = 1_048_576
_SMALLER = "Copy the part that you need into a new workbook."


def read_sheet(raw: bytes, sheet: str | int | None) -> tuple[list[Row], tuple[str, ...]]:
    """The rows that are not blank, and a note on the sheet if there was a choice."""
    import openpyxl

    try:
        _check_unpacked(raw)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and other things that are not data
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            page = _choose(book.worksheets, sheet)
            rows = list(_rows(page))
    except TutorError:
        raise
    except Exception as error:  # a damaged workbook can fail in any of openpyxl's layers
        raise TutorError(
            "This file is damaged, or is not an .xlsx workbook. Open it in a spreadsheet program "
            "and save it as .xlsx or CSV."
        ) from error
    width = max((row.reach for row in rows), default=0)
    check_size(len(rows), width)
    rows = [Row(row.line, row.cells + [""] * (width - len(row.cells))) for row in rows]
    if len(book.worksheets) == 1 or isinstance(sheet, str):
        return rows, ()
    return rows, (f"Sheet {quote(page.title)} was read; pass sheet= for another.",)


def _check_unpacked(raw: bytes) -> None:
    """Count in the raw XML, since openpyxl would take a minute to find out."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        limits.check(size, UNPACKED_BYTES, "bytes once the workbook is unpacked", _SMALLER)
        for name in archive.namelist():
            xml = archive.read(name) if name.endswith(".xml") else b""
            if b"sheetData" not in xml:
                limits.check(xml.count(b"<"), OTHER_TAGS, f"entries in {name}", _SMALLER)
                continue
            limits.check(xml.count(b"<c "), limits.TABLE_CELLS, "cells in a sheet", _SMALLER)
            rows = xml.count(b"</c></row>")
            if rows > limits.TABLE_OBJECTS + MARGIN:
                limits.check(rows, limits.TABLE_OBJECTS, "rows in a sheet", _SMALLER)


def _choose(pages: list[Any], sheet: str | int | None) -> Any:
    if sheet is None:
        shown = [page for page in pages if page.sheet_state == "visible"] or pages
        return next(filter(_holds_data, shown), shown[0])
    for page in pages:
        if page.title.casefold() == str(sheet).casefold():
            return page
    if isinstance(sheet, int) and 0 <= sheet < len(pages):
        return pages[sheet]
    titles = ", ".join(quote(page.title) for page in pages)
    raise TutorError(f"The workbook has no sheet {sheet!r}. Choose from: {titles}.")


def _holds_data(page: Any) -> bool:
    rows = list(islice(_rows(page), MARGIN))
    with_numbers = sum(any(map(is_number, row.cells)) for row in rows)
    return with_numbers >= 2 and 2 * with_numbers >= len(rows)


def _rows(page: Any) -> Iterator[Row]:
    page.reset_dimensions()  # the size that a sheet declares is often wrong
    seen = 0
    for line, values in enumerate(islice(page.iter_rows(values_only=True), EXCEL_ROWS), 1):
        if values:
            seen += len(values)
            limits.check(seen, 2 * limits.TABLE_CELLS, "cells, counting blank ones", _SMALLER)
            row = Row(line, ["" if value is None else to_cell(value) for value in values])
            if (reach := row.reach) > limits.VARIABLES + MARGIN:
                limits.check(reach, limits.VARIABLES, "columns in a sheet", _SMALLER)
            if reach:
                yield Row(line, row.cells[:reach])
