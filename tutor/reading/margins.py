"""Finding the data among the rows: its header, and the titles and footers around it."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from tutor.errors import TutorError
from tutor.reading.cells import (
    Cell,
    could_be_labels,
    counts_up,
    is_gap,
    is_meant_as_number,
    is_number,
    is_word,
    quote,
    show,
    whole_numbers,
)
from tutor.reading.grid import MARGIN, Row

NO_NUMBERS = (
    "No numbers were found. The tutor needs a row for each object and a column of numbers "
    "for each variable, or a matrix of distances."
)
_HEADER_GUESSED = "Row {} was read as the header; if it is data, pass header=False."
_DATA_GUESSED = "Row {} was read as data; if it numbers the columns, pass header=True."


@dataclass(frozen=True)
class Parts:
    header: Row | None
    body: list[Row]
    notes: tuple[str, ...]


def find_parts(rows: list[Row], header: bool | None) -> Parts:
    """Split the rows. Whatever is neither header nor body is named in a note."""
    counts = [sum(map(is_meant_as_number, row.cells[:MARGIN])) for row in rows[: 2 * MARGIN]]
    if not any(counts):
        raise TutorError(NO_NUMBERS)
    usual = median_low(count for count in counts if count)
    anchor = next(i for i, count in enumerate(counts) if count >= usual)
    width = median_low(row.reach for row in rows[anchor : anchor + MARGIN])

    top = None if header is False else _named_header(rows[: anchor + 1], width)
    notes = []
    if top is not None:
        start = top + 1
    else:
        start = next(i for i, row in enumerate(rows) if counts[i] or not _is_caption(row))
        if header or (header is None and _is_numbered_header(rows[start], rows[start + 1 :])):
            top, start = start, start + 1
            if header is None:
                notes.append(_HEADER_GUESSED.format(rows[top].line))
        elif header is None and _may_be_header(rows[start]):
            notes.append(_DATA_GUESSED.format(rows[start].line))
        elif header is None and start and width == 1 and len(rows[-1].filled) == 1:
            top = start - 1
    head = None if top is None else rows[top]
    skipped = rows[: start if top is None else top]
    if head and start + 1 < len(rows) and _is_units(rows[start], rows[start + 1]):
        skipped, start = [*skipped, rows[start]], start + 1

    end = len(rows)
    while end > start and _is_footer(rows[end - 1], rows[end - 2], head):
        end -= 1
    body = rows[start:end]
    if not body:
        raise TutorError(NO_NUMBERS)
    if not head and skipped and _opens_triangle(skipped[-1], body):
        body.insert(0, skipped.pop())
    if skipped := skipped + rows[end:]:
        notes.append(_skipped_note(skipped))
    if width == 1 and (gap := next((a for a, b in pairwise(body) if b.line > a.line + 1), None)):
        notes.append(f"Row {gap.line + 1} is empty and was skipped.")
    return Parts(head, body, tuple(notes))


def _named_header(rows: list[Row], width: int) -> int | None:
    """The fullest row of names: of equals, the first after the last empty row."""
    best, best_rank, block = None, (0, 0), 0
    for i, row in enumerate(rows):
        block += i > 0 and row.line > rows[i - 1].line + 1
        names = row.filled
        words = [cell for cell in names if is_word(cell) and not is_meant_as_number(cell)]
        if any(map(is_number, names)) or 2 * len(words) <= len(names) or _is_caption(row, width):
            continue
        rank = (min(len(set(names)), width + 1), block)
        if len(names) >= width - 1 and rank > best_rank:
            best, best_rank = i, rank
    return best


def _is_caption(row: Row, width: int = 0) -> bool:
    """A lone piece of text, unless it heads the second of two columns."""
    return len(row.filled) == 1 and is_word(row.filled[0]) and not row.reach == width == 2


def _is_numbered_header(row: Row, below: list[Row]) -> bool:
    """Whether a row of numbers names the columns, as object numbers or years do."""
    if len(below) < 2:
        return False
    first = [other.cells[0] for other in below]
    if counts_up(row.cells) and len(row.cells) == len(below) > 2:
        diagonal = (other.cells[i : i + 1] for i, other in enumerate(below))
        if all(cells and re.fullmatch(r"0([.,]0*)?", show(cells[0])) for cells in diagonal):
            return True
    corner, names = row.cells[0], row.cells[1 : row.reach]
    if len(row.cells) < max(other.reach for other in below) and is_number(corner):
        corner, names = "", row.filled
    numbers = whole_numbers(names)
    if len(set(numbers)) == len(numbers) > 1 and not is_number(corner):
        if set(numbers) == set(whole_numbers(first)):
            # A matrix with a blank diagonal also has its first row down its first column.
            blank = is_gap(corner) and all(map(is_gap, below[0].cells[1:2]))
            return not blank or (len(numbers) > 2 and counts_up(names) and numbers[0] < 2)
        if corner == "" and could_be_labels(first) and (counts_up(names) or is_word(first[0])):
            return True
    figures = [j for j, cell in enumerate(row.cells) if is_number(cell)]
    years = whole_numbers(row.cells[j] for j in figures)
    return (
        len(years) > 1
        and is_word(corner)
        and years in (sorted(set(years)), sorted(set(years), reverse=True))
        and all(_is_year(year) for year in years)
        and not all(_is_year(cell) for j in figures for cell in below[0].cells[j : j + 1])
    )


def _may_be_header(row: Row) -> bool:
    """Whether a first row reads 0, 1, 2 or 1, 2, 3: too little to go on, but worth a word."""
    numbers = whole_numbers(cell for cell in row.cells if isinstance(cell, str) and is_number(cell))
    return counts_up(numbers) and (numbers[:2] == [0, 1] or numbers[:3] == [1, 2, 3])


def _is_year(cell: Cell) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", show(cell)))


def _is_units(row: Row, below: Row) -> bool:
    cells = [show(cell) for cell in row.filled]
    if any(map(is_meant_as_number, row.filled)):
        return False
    if not any(map(is_word, cells)):
        return row.cells[0] == "" and any(map(is_word, below.cells))
    bracketed = all(cell.startswith(("(", "[")) for cell in cells[len(cells) > 1 :])
    return bracketed or show(row.cells[0]).lower() in ("", "-", "unit", "units")


def _is_footer(row: Row, previous: Row, header: Row | None) -> bool:
    """A remark under the data. A bare name is more likely an object whose numbers are missing."""
    text = row.filled[0]
    if re.match(r"(?:sources?|notes?):|# ", show(text), re.I):
        return True
    if len(row.filled) > 1 or is_gap(text) or is_meant_as_number(text):
        return False
    if header and text in header.cells:
        return False
    return bool(re.search(r" .* |: ", show(text))) or row.line > previous.line + 1


def _opens_triangle(row: Row, body: list[Row]) -> bool:
    """Whether a lone name is the first object of a triangle that has no diagonal."""
    stairs = all(len(r.filled) == i + 2 and is_word(r.cells[0]) for i, r in enumerate(body))
    ends = [r.filled[-1] for r in body]
    own = all(is_gap(end) or re.fullmatch(r"(0|1|100|)([.,]0+)?", show(end)) for end in ends)
    return stairs and len(body) > 1 and not own


def _skipped_note(rows: list[Row]) -> str:
    shown = [f"row {row.line} ({quote(' '.join(map(show, row.filled)))})" for row in rows[:3]]
    more = f" and {len(rows) - 3} more" if len(rows) > 3 else ""
    return f"Skipped {', '.join(shown)}{more}."
