"""Text into rows of cells, by whichever separator it uses."""

import csv
import io
import re
from collections.abc import Iterator

from tutor import limits
from tutor.errors import TutorError
from tutor.reading.cells import is_number, quote, to_cell
from tutor.reading.grid import Row, check_size
from tutor.reading.spaced import split_spaced, words

SAMPLE_LINES = 100
SAMPLE_WIDTH = 2_000
MOST_LINES = 1_100_000
"""Blank ones included: Excel can write a million rows of bare separators."""
_DECORATION = re.compile(r"^(?:```.*|sep=.|(?=[ |:+]*(?:---|===))[-=|:+ ]*)$", re.M)
_POINT = re.compile(r"^ *(?:(\w+) ?[=:]? ?)?\(([-−\d. ]+,[-−\d., ]+)\)[,;]? *$", re.M)
"""A point as textbooks write it: A(6, 11)."""


def decode(raw: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """The text in a file, and a note if its encoding was a guess that could be wrong."""
    import chardet

    name = encoding or chardet.detect(raw, max_bytes=len(raw) + 1, prefer_superset=True)["encoding"]
    if name is None:
        raise TutorError("This file is neither text nor a workbook. Save it as CSV or .xlsx.")
    try:
        text = raw.decode(name)
    except (LookupError, TypeError, ValueError):
        raise TutorError(
            f"The file cannot be read as {name!r} text. Name the encoding that it was saved in, "
            'such as encoding="cp1252", or save it again as "CSV UTF-8".'
        ) from None
    if encoding or text.isascii() or name.lower().startswith("utf"):
        return text, ()
    return text, (f"The text was read as {name}; if names look wrong, pass encoding=.",)


def split(text: str, decimal: str | None) -> tuple[list[Row], str, tuple[str, ...]]:
    """The rows that are not blank, the separator, and notes."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    lines = _filled_lines(text)
    if lines and all(map(_POINT.fullmatch, lines)):
        text = _POINT.sub(r"\1,\2", text)
        lines, decimal = _filled_lines(text), "."
    separator, notes = _separator(lines, decimal)
    if separator == " ":
        check_size(len(lines), max((_count_words(line) for line in lines), default=0))
    else:
        check_size(len(lines), max(line.count(separator) + 1 for line in lines))
    text = _DECORATION.sub("", text)
    rows = split_spaced(text) if separator == " " else list(_split_at(separator, text))
    return [row for row in rows if row.reach], separator, notes


def _filled_lines(text: str) -> list[str]:
    if text.count("\n") > MOST_LINES:
        limits.check(text.count("\n"), limits.TABLE_OBJECTS, "rows")
    return [line for line in text.split("\n") if line.strip(" \t,;")]


def _count_words(line: str, step: int = 100_000) -> int:
    """A piece at a time, so that a huge line is refused before its words fill the memory."""
    starts = range(0, len(line), step)
    cut_in_two = sum(line[i - 1 : i + 1].split() == [line[i - 1 : i + 1]] for i in starts[1:])
    return sum(len(line[i : i + step].split()) for i in starts) - cut_in_two


def _split_at(separator: str, text: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.count("\n") and _swallows_row(cell, separator) for cell in cells):
                raise csv.Error
            if any(cells):
                yield Row(line, [to_cell(cell) for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise TutorError(
            f"Row {line} has a cell that runs on too long. Look for a quotation mark that is "
            "opened and not closed."
        ) from None


def _swallows_row(cell: str, separator: str) -> bool:
    return separator in cell and any(map(is_number, re.split(f"[\n{separator}]", cell)))


def _separator(lines: list[str], decimal: str | None) -> tuple[str, tuple[str, ...]]:
    """The separator that leaves the most digits inside well-formed numbers."""
    half = SAMPLE_LINES // 2
    sample = [line[:SAMPLE_WIDTH] for line in lines[:half] + lines[half:][-half:]]
    sample = [line for line in sample if not _DECORATION.fullmatch(line)]
    figures = [line for line in sample if re.search(r"\d", line)]

    def score(separator: str) -> int:
        if separator == " ":
            cells = [word for line in figures for word in words(line)]
        else:
            cells = [
                c.strip()
                for line in figures
                for c in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ]
        return sum(sum(map(str.isdigit, c)) for c in cells if " " not in c and is_number(c))

    def in_most(separator: str) -> bool:
        return 2 * sum(separator in line.strip() for line in figures) >= max(len(figures), 1)

    for separator in ";|\t":
        # A tab between some columns and spaces between others is spacing, not a separator.
        if in_most(separator) and not (separator == "\t" and _spaced_too(figures)):
            return separator, ()
    if not in_most(","):
        return " ", ()
    commas = {line.count(",") for line in sample}
    if len(commas) == 1 and re.search(r",[^\d\s]", sample[0]):
        return ",", ()
    if all(is_number(line.strip()) and " " not in line.strip() for line in figures[1:]):
        return _commas_in_one_column(sample, decimal)
    return ("," if score(",") >= score(" ") else " "), ()


def _spaced_too(lines: list[str]) -> bool:
    return any(
        re.search(r"(?:^|\t) *[-\d.,]+ +(?!\d{3}\b)[-\d.,]+(?:\s|$)", line) for line in lines
    )


def _commas_in_one_column(lines: list[str], decimal: str | None) -> tuple[str, tuple[str, ...]]:
    """Lines such as "1,5" are two whole numbers, or one number with a decimal comma."""
    if decimal:
        return (" " if decimal == "," else ","), ()
    doubt = next((line.strip() for line in lines if is_number(line.strip()) and "," in line), None)
    if doubt is None or re.search(r"[^\d\s],|,[^\d]|,.*,", lines[0]):
        return ",", ()
    pairs = all("," in line and not re.search(r",0\d|\.", line) for line in lines)
    if pairs or (len(lines) == 2 and is_number(lines[0].strip())):
        return ",", (f'{quote(doubt)} was read as two numbers; if it is one, pass decimal=",".',)
    raise TutorError(
        f'{quote(doubt)} could be one number or two. Pass decimal="," if the comma is a decimal '
        'mark, or decimal="." if it separates two columns.'
    )
