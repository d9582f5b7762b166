"""Rows of cells, even or ragged, into a grid with each name over its column."""

from collections import Counter
from itertools import pairwise

from tutor.errors import TutorError
from tutor.reading.cells import Cell, could_be_labels, is_word, quote, show
from tutor.reading.grid import Grid, Options, Row, check_size
from tutor.reading.margins import find_parts
from tutor.reading.numbers import to_numbers


def arrange(
    rows: list[Row], options: Options, notes: tuple[str, ...] = (), separator: str = ""
) -> Grid:
    if not rows:
        raise TutorError("The data is empty. Give at least two objects, one in each row.")
    if indent := min(row.cells.index(row.filled[0]) for row in rows):
        rows = [Row(row.line, row.cells[indent:]) for row in rows]
    parts = find_parts(rows, options.header)
    body, notes = parts.body, notes + parts.notes
    uneven = _uneven(body)
    if uneven and all(is_word(row.filled[-1]) and not is_word(row.cells[0]) for row in body):
        body = [Row(row.line, [row.filled[-1], *row.cells[: row.reach - 1]]) for row in body]
    width = max(row.reach for row in body)
    names: list[Cell] = []
    if parts.header:
        names = parts.header.cells
        if _lacks_corner(parts.header, body, bool(uneven), separator):
            names = ["", *names]
            if not uneven and separator != " ":
                notes += ("The header is one name short, so the first column gave the labels.",)
        width = max(width, Row(0, names).reach)
    elif _is_numbered_triangle(body):
        names = [""]  # a blank corner marks the first column as the labels
    check_size(len(body), width)
    named = bool(names)
    columns = list(zip(*_padded(body, width, named)))
    names = [*names, *[""] * width][:width]
    kept = [j for j in range(width) if names[j] != "" or any(cell != "" for cell in columns[j])]
    header, columns = [show(names[j]) for j in kept], [columns[j] for j in kept]

    def place(i: int, j: int) -> str:
        return f"row {body[i].line}, column {header[j] or kept[j] + 1}"

    values, remarks = to_numbers(columns, options.decimal, place, separator)
    return Grid(
        values,
        written=dict(enumerate(columns)),
        header=header if named else None,
        lines=[row.line for row in body],
        uneven=uneven,
        notes=notes + remarks,
    )


def _uneven(body: list[Row]) -> str | None:
    """What is wrong with the first row that has more or fewer cells than most."""
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    reach = Counter(row.reach for row in body).most_common(1)[0][0]
    for row in body:
        if row.reach > usual or len(row.cells) < reach:
            count = len(row.cells)
            return (
                f"Row {row.line} ({quote(' '.join(map(show, row.filled)))}) has {count} "
                f"cell{'s' * (count != 1)}, but others have {reach}. Look for a missing value or "
                "a stray separator. In a triangle, each row is one cell longer or shorter than "
                "the last."
            )
    return None


def _lacks_corner(header: Row, body: list[Row], uneven: bool, separator: str) -> bool:
    """Whether the header names only the columns after the labels, as R writes it."""
    first, width = [row.cells[0] for row in body], max(row.reach for row in body)
    if header.cells[0] == "":
        return False
    if len(header.cells) >= width:
        return uneven and header.cells[0] == first[0] and is_word(first[0])
    # With commas, the extra cell may be the second half of a number.
    safe = separator != "," or first[0] in header.cells or uneven
    if len(header.cells) == width - 1 and could_be_labels(first) and safe:
        return True
    if not uneven:
        raise TutorError(
            f"The header in row {header.line} has {len(header.cells)} names, but the rows have "
            f"{width} cells. Give each column a name. If the numbers have decimal commas, "
            "separate the columns with semicolons."
        )
    return False


def _is_numbered_triangle(body: list[Row]) -> bool:
    return len(body) > 2 and all(
        row.reach == i + 1 and show(row.cells[0]) == str(i) for i, row in enumerate(body, 1)
    )


def _padded(body: list[Row], width: int, named: bool) -> list[list[Cell]]:
    """Rows of one length. An upper triangle has its blanks on the left, after any label."""
    upper = len(body) > 1 and all(len(a.cells) == len(b.cells) + 1 for a, b in pairwise(body))
    if not upper:
        return [(row.cells + [""] * width)[:width] for row in body]
    first = [row.cells[0] for row in body]
    numbered = named and could_be_labels(first) and len(body[0].cells) > len(body)
    start = int(numbered or 2 * sum(map(is_word, first)) > len(first))
    return [
        [*row.cells[:start], *[""] * (width - len(row.cells)), *row.cells[start:]][:width]
        for row in body
    ]
