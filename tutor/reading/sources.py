"""Each form of data into a grid: files, pasted text, uploads and Python's own."""

import os
import re
from collections.abc import Collection, Mapping, Set
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tutor import limits
from tutor.errors import TutorError
from tutor.reading import text, workbook
from tutor.reading.cells import quote, to_cell
from tutor.reading.frames import from_frame, from_mapping
from tutor.reading.grid import Grid, Options, Row, check_size
from tutor.reading.layout import arrange

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def to_grid(data: object, options: Options) -> Grid:
    if isinstance(data, os.PathLike) or (isinstance(data, str) and not re.search("[\r\n]", data)):
        data = _read_file(os.fsdecode(data))
    if isinstance(data, bytes | bytearray | memoryview):
        limits.check(len(data), limits.FILE_BYTES, "bytes")
        data = bytes(data)
        if data.startswith(ZIP):
            rows, notes = workbook.read_sheet(data, options.sheet)
            return arrange(rows, options, notes)
    if options.sheet is not None:
        raise TutorError(f"Only an .xlsx workbook has sheets. Leave out sheet={options.sheet!r}.")
    if isinstance(data, bytes):
        if data.startswith(OLD_EXCEL):
            raise TutorError(
                "This is an old .xls workbook, or one with a password, which the tutor cannot "
                "read. Open it and save it as .xlsx or CSV."
            )
        return _from_text(*text.decode(data, options.encoding), options)
    if isinstance(data, str):
        limits.check(len(data), limits.FILE_BYTES, "characters")
        return _from_text(data, (), options)
    return _from_python(data, options)


def _read_file(name: str) -> bytes:
    if re.match(r"\w{2,}:/", name):
        raise TutorError(f"{name} is a web address. Download the file, then give its path.")
    try:
        path = Path(name).expanduser()
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes")
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except TutorError:
        raise
    except FileNotFoundError:
        raise TutorError(
            f'There is no file "{name}"{"" if path.is_absolute() else f" in {Path.cwd()}"}. Check '
            "its name and folder. To paste data instead, put each object on a line of its own."
        ) from None
    except (OSError, RuntimeError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise TutorError(
            f"{quote(name)} cannot be opened ({why}). Give the path of a CSV, text or .xlsx file."
        ) from None


def _from_text(content: str, notes: tuple[str, ...], options: Options) -> Grid:
    rows, separator, remarks = text.split(content, options.decimal)
    return arrange(rows, options, notes + remarks, separator)


def _from_python(data: object, options: Options) -> Grid:
    if isinstance(data, pd.Series):
        data = data.to_frame()
    if isinstance(data, pd.DataFrame):
        return from_frame(data, options.decimal)
    if isinstance(data, Mapping):
        return from_frame(from_mapping(data), options.decimal)
    if isinstance(data, np.ndarray):
        return _from_array(data, options)
    if _is_row(data):
        return _from_lists(data, options)
    raise TutorError(
        f"The tutor cannot read data of type {type(data).__name__}. Give a file's path, pasted "
        "text, a DataFrame, an array, or a list with a row for each object."
    )


def _from_array(array: Any, options: Options) -> Grid:
    if array.ndim not in (1, 2):
        raise TutorError(
            f"The array has {array.ndim} dimensions. Give a row for each object and a column "
            "for each variable."
        )
    check_size(len(array), array.shape[1] if array.ndim == 2 else 1)
    if array.dtype.names:
        return from_frame(from_mapping({n: array[n] for n in array.dtype.names}), options.decimal)
    if array.dtype.kind not in "biuf" or options.header or not array.size:
        return _from_rows(array.tolist(), options)
    values = np.array(array, dtype=np.float64, order="C").reshape(len(array), -1)
    if np.ma.is_masked(array):
        values[array.mask.reshape(values.shape)] = np.nan
    return Grid(values)


def _from_lists(data: Any, options: Options) -> Grid:
    check_size(len(data), 1)
    rows = list(data)
    check_size(len(rows), max((len(row) for row in rows if _is_row(row)), default=1))
    if rows and all(isinstance(row, Mapping | pd.Series) for row in rows):
        return from_frame(pd.DataFrame([dict(row) for row in rows]), options.decimal)
    kinds = {type(value) for row in rows for value in (row if _is_row(row) else [row])}
    lengths = {len(row) if _is_row(row) else None for row in rows}
    if len(lengths) == 1 and all(issubclass(kind, int | float | np.number) for kind in kinds):
        return _from_array(np.array([list(row) if _is_row(row) else row for row in rows]), options)
    return _from_rows(rows, options)


def _from_rows(data: list[Any], options: Options) -> Grid:
    rows = []
    for line, item in enumerate(data, 1):
        values = list(item) if _is_row(item) else [item]
        if any(map(_is_row, values)):
            raise TutorError(f"Row {line} has lists inside it. Each cell must be one number.")
        row = Row(line, [to_cell(value) for value in values])
        if row.reach:
            rows.append(row)
        elif values or 1 < line < len(data):  # only a triangle may start or end with nothing
            rows.append(Row(line, [np.nan] * max(len(values), 1)))
    return arrange(rows, options)


def _is_row(item: object) -> bool:
    if isinstance(item, np.ndarray):
        return item.ndim > 0
    return isinstance(item, Collection) and not isinstance(item, str | bytes | Set)
