"""Text whose columns are set apart by spaces, which may also fall inside names."""

import re
from itertools import groupby

from tutor.reading.cells import (
    Cell,
    could_be_labels,
    counts_up,
    is_number,
    is_word,
    to_cell,
    whole_numbers,
)
from tutor.reading.grid import MARGIN, Row

# A no-break space before three digits groups thousands.
_WORD = re.compile(r'"[^"]*"(?!\S)|(?:\S+(?:(?<=\d)[\u00a0\u202f](?=\d{3}\b))?)+')


def words(line: str) -> list[str]:
    return [word.strip('"') for word in _WORD.findall(line)]


def split_spaced(text: str) -> list[Row]:
    lines = text.split("\n")
    filled = ((i, line) for i, line in enumerate(lines, 1) if line.strip(" \t,;"))
    rows = [Row(i, list(map(to_cell, words(line)))) for i, line in filled]
    rows = [row for row in rows if row.reach]
    data = [i for i, row in enumerate(rows) if _is_data(row.cells)]
    if not data:
        return rows
    above, body, below = rows[: data[0]], rows[data[0] : data[-1] + 1], rows[data[-1] + 1 :]
    heading = next((row for row in reversed(above) if len(row.cells) > 1), None)
    if heading is None and len(body) > 2 and counts_up(body[0].cells):
        top = body[0]
        body[0] = _with_corner(top, lines[top.line - 1], body[1:], lines)
    if not all('"' in lines[row.line - 1] for row in body):
        body = _join_names(body, heading, bool(heading and lines[heading.line - 1][0] == " "))
    if heading:
        named = _fit_heading(heading, lines[heading.line - 1], body)
        named = _with_corner(named, lines[heading.line - 1], body, lines)
        above = [named if row is heading else _as_prose(row) for row in above]
    return [*above, *body, *map(_as_prose, below)]


def _is_data(cells: list[Cell]) -> bool:
    """Rows of data end in a number or a gap, or else have few words."""
    if not any(map(is_word, cells[-2:])):
        return True
    if re.match(r"#|(?:table|figure|exercise) \d|(?:source|notes?):", _joined(cells), re.I):
        return False
    numbers, few_words = sum(map(is_number, cells)), 2 * sum(map(is_word, cells)) <= len(cells) + 1
    return not is_word(cells[-1]) or numbers > 1 or (numbers == 1 and few_words)


def _joined(cells: list[Cell]) -> str:
    return " ".join(map(str, cells))


def _as_prose(row: Row) -> Row:
    return Row(row.line, [_joined(row.cells)])


def _join_names(body: list[Row], heading: Row | None, indented: bool) -> list[Row]:
    """Keep "Old Town" and "Shop 1" in one cell each."""
    width = len(body[0].cells)
    if (
        len({row.cells[0] for row in body}) == 1
        and is_word(body[0].cells[0])
        and all(len(row.cells) > 2 for row in body)
        and len(set(whole_numbers(row.cells[1] for row in body))) == len(body)
        and not (heading and len(heading.cells) == width)
    ):
        return [Row(row.line, [_joined(row.cells[:2]), *row.cells[2:]]) for row in body]
    even = len({len(row.cells) for row in body}) == 1
    if even and heading and len(heading.cells) + indented >= width:
        return body
    return [Row(row.line, _join_words(row.cells)) for row in body]


def _join_words(cells: list[Cell]) -> list[Cell]:
    runs = [list(run) for _, run in groupby(cells, is_word)]
    return [cell for run in runs for cell in ([_joined(run)] if is_word(run[0]) else run)]


def _fit_heading(heading: Row, line: str, body: list[Row]) -> Row:
    """Split the line above the data into a name for each column, or leave it whole."""
    lengths = {len(row.cells) for row in body}
    width = max(lengths)
    first = [row.cells[0] for row in body]
    fits = {width}
    if could_be_labels(first):
        fits.add(width - 1)
    if len(lengths) > 2 or len(body) == len(lengths):
        fits.add(width + 1)  # a triangle without its diagonal
    for name in sorted({str(cell) for cell in first[:MARGIN] if " " in str(cell)}, key=len):
        line = re.sub(rf"(?<!\S){re.escape(name)}(?!\S)", lambda found: f'"{found[0]}"', line)
    for names in (words(line), re.split(r"\s{2,}|\t", line.replace('"', "").strip())):
        if len(names) in fits:
            return Row(heading.line, list(map(to_cell, names)))
    return _as_prose(heading)


def _with_corner(heading: Row, line: str, body: list[Row], lines: list[str]) -> Row:
    """A header that starts to the right of the labels has a blank cell above them."""
    below = lines[body[0].line - 1]
    first_word_end = len(below) - len(below.lstrip()) + len(below.split()[0])
    indented = len(line) - len(line.lstrip()) > first_word_end
    longest = max(len(row.cells) for row in body)
    shorter = len(heading.cells) < longest or len({len(row.cells) for row in body}) > 1
    if indented and shorter and could_be_labels([row.cells[0] for row in body]):
        return Row(heading.line, ["", *heading.cells])
    return heading
