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
from tutor.reading import text, workbook
from tutor.reading.cells import show
from tutor.reading.sources import ZIP

ID = re.compile(
    r"((student|sis user|user|candidate|roll|matriculation)? ?(id|id number|number|no\.?|nr\.?))"
    r"|matrikel(nummer|nr\.?)|user ?name|login|e-?mail( address)?"
)
NAME = re.compile(
    r"(student|full|first|given|last|family|sur|fore|vor|nach)? ?names?|students?|nom|prénom|"
    r"nombre|apellidos?|nome|cognome|naam"
)


class Student(NamedTuple):
    name: str
    """As it is printed."""
    seed: str


class ClassList(NamedTuple):
    students: list[Student]
    notes: list[str]


def _rows(path: Path, encoding: str | None, notes: list[str]) -> list[list[str]]:
    try:
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes", "Give the class list alone.")
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES)
    except OSError as error:
        raise TutorError(f"Cannot read the class list {path}: {error.strerror}.") from None
    if raw.startswith(ZIP):
        return [list(map(show, row.cells)) for row in workbook.read_sheet(raw, None, notes)]
    content = text.decode(raw, encoding, notes) if raw else ""
    content = re.sub(r"\Asep=.\s", "", content.lstrip("\ufeff"))
    first = content.strip().partition("\n")[0]
    separator = max("\t;,", key=first.count) if re.search("[\t;]", first) else ","
    try:
        table = csv.reader(io.StringIO(content, None), delimiter=separator, skipinitialspace=True)
        return [list(map(show, row)) for row in table]
    except csv.Error:
        raise TutorError(f"{path} is not a list of students. Save it as CSV or text.") from None


def _matching(heads: list[str], pattern: re.Pattern[str]) -> list[int]:
    return [j for j, head in enumerate(heads) if pattern.fullmatch(head.lower().replace("_", " "))]


def read_students(
    path: Path, column: str | None = None, header: bool | None = None, encoding: str | None = None
) -> ClassList:
    """A student's seed is their id, or `column`, or else their name."""
    notes: list[str] = []
    rows = [row for row in _rows(path, encoding, notes) if any(row)]
    heads = rows[0] if rows and header is not False else []
    names, ids = _matching(heads, NAME), _matching(heads, ID)
    ids = sorted(ids, key=lambda j: "mail" in heads[j].lower())[:1]
    if column is not None:
        ids = [j for j, head in enumerate(heads) if head.casefold() == column.strip().casefold()][
            :1
        ]
        if not ids:
            raise TutorError(f"The list has no column {column!r}. Its header is: {some(heads)}.")
    if header or names or ids:
        rows = rows[1:]
        if len(heads) == 1:  # So a comma is part of a name, as in Smith, Jo.
            rows = [[", ".join(filter(None, row))] for row in rows]
        notes.append(f"The first row ({some(heads, 4)}) was taken for a header.")
    if not rows:
        raise TutorError(f"There are no students in {path}. Put each on a line of their own.")
    limits.check(len(rows), STUDENTS, "students", "Split the list.")

    students, seen = [], dict[str, int]()
    for row in rows:
        name, own = (
            " ".join(filter(None, (row[j] for j in js if j < len(row)))) for js in (names, ids)
        )
        seed = own or name or ", ".join(filter(None, row))
        shown = f"{name} ({own})" if name and own and name != own else seed
        seen[seed_text(seed)] = times = seen.get(seed_text(seed), 0) + 1
        if times > 1:
            seed, shown = f"{seed} #{times}", f"{shown} #{times}"
            notes.append(f"A repeat in the list has a problem of its own, as {shown}.")
        students.append(Student(shown, seed))
    return ClassList(students, notes)
