"""A class list, as people save it: one column, or an export with a header."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from tutor import limits
from tutor.errors import TutorError
from tutor.exercises.chance import seed_text
from tutor.exercises.limits import STUDENTS
from tutor.model.labels import some
from tutor.narration.text import count
from tutor.reading import text, workbook
from tutor.reading.cells import show
from tutor.reading.sources import ZIP

_NUMBER = r"(id|id number|number|num|no|nr|#)"
IDS = [
    re.compile(pattern)
    for pattern in (
        r"(student|pupil|learner|sis user|user|candidate|roll|reg|registration|enrol+ment|exam"
        rf"|admission|matric|matriculation|org ?defined) ?{_NUMBER}|matrikel ?(nummer|nr)",
        r"id( number| no)?",
        r"user ?name|(sis )?login( id)?",
        r"(student )?e-?mail( address)?",
        r"(s|sl|sr|serial)? ?(number|no|nr|#)",
    )
]
"""The best first. The last may only count the rows."""
NAME = re.compile(
    r"((student|pupil|learner|candidate)('?s)?|full|first|given|last|family|sur|fore|vor|nach)? ?"
    r"names?( of (the )?(student|pupil|learner|candidate)s?)?|(student|pupil|learner|candidate)s?"
    r"|initials?|nom|prénom|nombre|apellidos?|nome|cognome|naam"
)
MARK_HEADING = re.compile(r"(.* )?(marks?|grades?|scores?|points|total|results?)( .*)?")
MARK = re.compile(r".*\d.*|[a-f][-+*]?|pass(ed)?|fail(ed)?|merit|distinction|absent")
NOT_STUDENTS = ("points possible", "student, test")
"""Rows that Canvas adds."""
TOP_ROWS = 10
"""The header is looked for among these."""
Rows = list[list[str]]


class Student(NamedTuple):
    name: str
    """As it is printed."""
    seed: str


class ClassList(NamedTuple):
    students: list[Student]
    notes: list[str]


def _rows(path: Path, encoding: str | None, notes: list[str]) -> tuple[Rows, bool]:
    """The rows, and whether the commas between cells could be those of "Smith, Jo"."""
    try:
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes", "Give the class list alone.")
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES)
    except OSError as error:
        raise TutorError(f"Cannot read the class list {path}: {error.strerror}.") from None
    if raw.startswith(ZIP):
        return [list(map(show, row.cells)) for row in workbook.read_sheet(raw, None, notes)], False
    content = text.decode(raw, encoding, notes) if raw else ""
    content = re.sub(r"\Asep=.\s", "", content.lstrip("\ufeff"))
    top = content.strip().splitlines()[:TOP_ROWS]
    spaced = len(top) > 1 and all("  " in line.strip() for line in top)
    if spaced and not re.search("[\t;,]", top[0]):
        content = re.sub(r"(?<=\S)  +", "\t", content)
        top = content.strip().splitlines()[:TOP_ROWS]
    separator = max("\t;,", key=lambda sign: sum(sign in line for line in top) or (sign == ",") / 2)
    try:
        table = csv.reader(
            io.StringIO(content, None), delimiter=separator, skipinitialspace=True, strict=True
        )
        rows = [list(map(show, row)) for row in table]
    except csv.Error:
        raise TutorError(
            f"{path} is not a list of students. Save it as CSV or text, and close any open quote."
        ) from None
    return rows, separator == "," and not re.search(r",[^\s,]", content)


def _plain(head: str) -> str:
    return " ".join(re.sub(r"[_.:]|\(s\)", " ", head.casefold().replace("’", "'")).split())


def _matching(heads: list[str], *patterns: re.Pattern[str]) -> list[int]:
    return [j for p in patterns for j, head in enumerate(heads) if p.fullmatch(_plain(head))]


def _filled(row: list[str]) -> list[str]:
    return list(filter(None, row))


def _header_place(rows: Rows, column: str | None) -> int | None:
    """The row with the most known headings. Below the first, it must stand out from a title."""
    known = [NAME, *IDS[:-1]]
    if column and not column.isdecimal():
        known.append(re.compile(re.escape(_plain(column))))
    best, most = None, (0, 0)
    for i, row in enumerate(rows[:TOP_ROWS]):
        found = len(set(_matching(row, *known, *IDS[-1:] * (i == 0))))
        titled = all(len(_filled(above)) < max(len(_filled(row)), 2) for above in rows[:i])
        score = (found, len(_filled(row)))
        if found and score > most and (found > 1 or (titled and i < 4)):
            best, most = i, score
    return best


def _cells(rows: Rows, j: int) -> list[str]:
    return [row[j] if j < len(row) else "" for row in rows]


def _chosen(column: str, heads: list[str], rows: Rows) -> int:
    """The column that --column names, by its heading or by its number."""
    found = [j for j, head in enumerate(heads) if _plain(head) == _plain(column)]
    if not found and column.isdecimal() and 1 <= int(column) <= max(map(len, rows)):
        found = [int(column) - 1]
    if not found:
        first = some(heads or rows[0])
        raise TutorError(f"The list has no column {column!r}. Its first row is: {first}.")
    if found[0] in _matching(heads, MARK_HEADING):
        raise TutorError(f"{column!r} holds marks, which must not be printed. Change --column.")
    if not any(_cells(rows, found[0])):
        raise TutorError(f"The column {column!r} is empty. Change --column.")
    return found[0]


def _id_column(heads: list[str], rows: Rows) -> list[int]:
    """The best that is not empty, and does not merely count the rows."""
    counting = [str(i + 1) for i in range(len(rows))]
    for j in _matching(heads, *IDS):
        cells = [cell.rstrip(".") for cell in _cells(rows, j)]
        if any(cells) and not (cells == counting and j in _matching(heads, IDS[-1])):
            return [j]
    return []


def _is_name(row: list[str], commas: bool) -> bool:
    """One cell, or two as in Smith, Jo."""
    cells = _filled(row)
    return len(cells) == 1 or (commas and len(cells) == 2 and not MARK.fullmatch(cells[1].lower()))


def _people(
    path: Path, rows: Rows, heads: list[str], column: str | None, commas: bool
) -> list[tuple[str, str]]:
    """The name and the id in each row. No other cell is ever taken, since it may be a mark."""
    if len(_filled(heads)) <= 1 and all(_is_name(row, commas) for row in rows):
        lone = len({j for row in rows for j, cell in enumerate(row) if cell}) == 1
        if lone or commas:
            if column is not None:
                _chosen(column, heads, rows)
            return [(", ".join(_filled(row)), "") for row in rows]
    names = _matching(heads, NAME)
    ids = _id_column(heads, rows) if column is None else [_chosen(column, heads, rows)]
    if not names and not ids:
        first = heads or next((row for row in rows if not _is_name(row, commas)), rows[0])
        columns = some(f"{j} ({cell})" for j, cell in enumerate(first, 1) if cell)
        raise TutorError(
            f"Cannot tell which column of {path} names the students: {columns}. Choose one by its "
            "heading or its number, such as --column 1, with --header if the first row is a "
            "header; or head the columns Name and ID."
        )
    long = [row for row in rows if any(row[len(heads) :])]
    if heads and long and (column is None or len(heads) > 1):
        choose = ", or choose one with --column" * (len(heads) == 1)
        raise TutorError(
            f"The row of {_filled(long[0])[0]} has more cells than the header ({some(heads)}), so "
            "its columns cannot be told. Put quotes round a name with a comma in it, or give "
            f"every column a heading{choose}."
        )

    def joined(row: list[str], columns: list[int]) -> str:
        return " ".join(_filled([row[j] for j in columns if j < len(row)]))

    return [(joined(row, names), joined(row, ids)) for row in rows]


def read_students(
    path: Path, column: str | None = None, header: bool | None = None, encoding: str | None = None
) -> ClassList:
    """A student's seed is their id, or `column`, or else their name."""
    notes: list[str] = []
    rows, commas = _rows(path, encoding, notes)
    rows, heads = [row for row in rows if any(row)], []
    place = None if header is False else _header_place(rows, column)
    if rows and (header or place is not None):
        place = place or 0
        heads, rows = rows[place], rows[place + 1 :]
        if place:
            notes.append(f"The header is {some(heads, 4)}. What stands above it was left out.")
        else:
            notes.append(f"The first row ({some(heads, 4)}) was taken for a header.")
    people = _people(path, rows, heads, column, commas) if rows else []
    people = [two for two in people if any(two) and two[0].lower() not in NOT_STUDENTS]
    if not people:
        raise TutorError(f"There are no students in {path}. Put each on a line of their own.")
    if len(people) < len(rows):
        notes.append(f"Left out: {count(len(rows) - len(people), 'row')} with no student.")
    limits.check(len(people), STUDENTS, "students", "Split the list.")

    students, seen = [], dict[str, int]()
    for name, own in people:
        seed = own or name
        shown = f"{name} ({own})" if name and own and name != own else seed
        seen[seed_text(seed)] = times = seen.get(seed_text(seed), 0) + 1
        if times > 1:
            seed, shown = f"{seed} #{times}", f"{shown} #{times}"
            notes.append(f"A repeat in the list has a problem of its own, as {shown}.")
        students.append(Student(shown, seed))
    return ClassList(students, notes)
