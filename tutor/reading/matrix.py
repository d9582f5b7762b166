"""The selected columns as distances or similarities, if that is what they are."""

from collections.abc import Sequence

import numpy as np

from tutor import limits
from tutor.errors import TutorError
from tutor.reading.cells import show
from tutor.reading.columns import Selection
from tutor.reading.grid import Floats
from tutor.reading.magnitude import check_not_huge, check_not_tiny
from tutor.reading.names import object_labels
from tutor.reading.records import Proximities
from tutor.reading.square import Square, is_blank_above, to_square, with_diagonal

NOISE = 1e-6
"""Two numbers this close, relative to their size, differ only by rounding."""
DUST = 1e-12
"""What rounding leaves where there should be 0."""
DIAGONALS = {None: (0, 1, 100), "distances": (0,), "similarities": (1, 100)}
_OR_TABLE = ' If these are measurements and not a matrix, pass kind="observations".'


def as_matrix(selection: Selection, kind: str | None) -> Proximities | None:
    """The matrix, or None if the data is a table. With a `kind`, it has to be a matrix."""
    square = to_square(selection)
    if square is None:
        if kind is None:
            return None
        rows, columns = selection.values.shape
        raise TutorError(
            selection.grid.uneven
            or f"A matrix of {kind} has as many rows as columns, but this is {rows} by {columns}."
            + _OR_TABLE
        )
    diagonal = _diagonal(square.values, kind)
    if diagonal is None and not square.certain and _lacks_diagonal(square, selection, kind):
        if kind is None:
            _check_ends(square.values)
        square = with_diagonal(square, lower=is_blank_above(square.values))
    values, count = square.values, len(square.values)
    blank = bool(np.isnan(values.diagonal()).all())
    if kind is None and not (square.certain or selection.grid.uneven) and count < 3:
        return None
    if kind is None and not square.certain and diagonal is None and not blank:
        return None
    if count < 2:
        return None
    limits.check(count, limits.MATRIX_OBJECTS, "objects in a matrix")

    labels, notes = object_labels(
        selection.labels if selection.labels_given else square.names, count
    )
    hint = "" if kind else _OR_TABLE
    if not blank and np.isnan(values.diagonal()).any():
        diagonal = None  # a row that lost a number has moved its 0 onto a real pair
    if blank:
        diagonal = 0 if kind != "similarities" else 100 if (values > 1 + NOISE).any() else 1
    if diagonal is None:
        raise TutorError(_wrong_diagonal(values, labels, kind) + hint)
    np.fill_diagonal(values, diagonal)
    if not np.array_equal(values, values.T):
        notes += _mirror(values, labels, hint)
    _check_range(values, labels, diagonal, hint)
    values.flags.writeable = False
    if selection.left_out:
        notes += (f"Left out: {', '.join(selection.left_out)}.",)
    notes = selection.grid.notes + square.notes + notes
    return Proximities(labels, values, float(diagonal) or None, notes)


def _diagonal(values: Floats, kind: str | None) -> int | None:
    """What the diagonal holds, if that makes it a matrix of this kind: 0, 1 or 100."""
    given = values.diagonal()[~np.isnan(values.diagonal())]
    if 2 * len(given) <= len(values):
        return None
    for own in DIAGONALS[kind]:
        if (np.abs(given - own) <= NOISE * (own or _unit(values))).all():
            return own if own == 0 or kind or _stands_above(values, own) else None
    return None


def _unit(values: Floats) -> float:
    """What noise around 0 is judged against: 1, or less if all the numbers are small."""
    edge = np.abs(np.concatenate([values[0], values[:, 0]]))
    return min(1.0, float(np.fmax.reduce(edge, initial=0.0)))


def _stands_above(values: Floats, top: int) -> bool:
    """Identical objects reach the top too, but so does every 1 in a table of 0s and 1s."""
    if (values > top * (1 + NOISE)).any():
        return False
    if np.count_nonzero(values >= top * (1 - NOISE)) <= len(values):
        return True
    if not ((values != 0) & (values != top) & ~np.isnan(values)).any():
        return False
    return bool(np.isnan(values).any() or np.allclose(values, values.T, NOISE, 0))


def _lacks_diagonal(square: Square, selection: Selection, kind: str | None) -> bool:
    """Whether this is a whole triangle, and not a table with some values missing."""
    values, count = square.values, len(square.values)
    if not (is_blank_above(values) or is_blank_above(values.T)):
        return False
    if np.isnan(values.diagonal()).any() or not values.diagonal().any():
        return False
    if kind or selection.grid.uneven:
        return True
    named = selection.grid.header is not None and len(square.names or ()) == count
    return count > 2 and not named and np.isnan(values).sum() == count * (count - 1) // 2


def _check_ends(values: Floats) -> None:
    """Refuse a triangle that may well have a diagonal, and a mistake."""
    ends = values.diagonal()
    for own in DIAGONALS[None]:
        same = int((ends == own).sum())
        fits = own == 0 or not (values > own).any()
        if len(ends) > 2 and (same == len(ends) or (2 * same > len(ends) and fits)):
            wrong = (ends != own) if same < len(ends) else (values > own).any(axis=1)
            raise TutorError(
                f"This triangle seems to have a diagonal of {own}s, but its row "
                f"{wrong.argmax() + 1} does not fit that. Correct it or, if the triangle has no "
                'diagonal, pass kind="distances".'
            )


def _wrong_diagonal(values: Floats, labels: Sequence[str], kind: str | None) -> str:
    diagonal = values.diagonal()
    own = max(DIAGONALS[kind], key=lambda own: int((diagonal == own).sum()))
    if (diagonal == own).all():
        others = np.where(np.eye(len(values), dtype=bool) | np.isnan(values), -np.inf, values)
        i, j = divmod(int(others.argmax()), len(values))
        return (
            f"The diagonal holds {own}, as in a matrix of similarities, but {labels[i]} and "
            f"{labels[j]} have {_number(values[i, j])}. Correct that, or pass kind= to say "
            "what the numbers are."
        )
    i = int(np.argmax(diagonal != own))
    rules = {
        "distances": "An object's distance to itself must be 0.",
        "similarities": "An object's similarity to itself must be 1 throughout, or 100.",
    }
    rule = rules[kind] if kind else "That must be 0 for distances, or 1 or 100 for similarities."
    return (
        f"Row {labels[i]}, column {labels[i]} holds {_number(diagonal[i])}. {rule} "
        "Correct it, and check that the row has all its numbers."
    )


def _mirror(values: Floats, labels: Sequence[str], hint: str) -> tuple[str, ...]:
    """Make the halves agree, in place. A row at a time, so that nothing large is copied."""
    count = len(values)
    dust = DUST * _unit(values)
    notes: tuple[str, ...] = ()
    for side, half in (("above", values), ("below", values.T)):
        # Zeros are padding only if they fill a half, and the other half has something to say.
        if not _has_numbers_above(half) and _has_numbers_above(half.T):
            if not is_blank_above(half):
                notes = (f"The zeros {side} the diagonal were read as blanks.",)
            for i in range(count):
                half[i, i + 1 :] = np.nan
            break
    for i in range(1, count):
        below, above = values[i, :i], values[:i, i].copy()
        with np.errstate(all="ignore"):
            apart = np.abs(below - above) > NOISE * np.fmin(np.abs(below), np.abs(above)) + dust
        if apart.any():
            j = int(apart.argmax())
            raise TutorError(
                f"The halves of the matrix disagree about {labels[j]} and {labels[i]}: row "
                f"{labels[j]} has {_number(above[j])}, but row {labels[i]} has "
                f"{_number(below[j])}. Both must be the same, so correct one of them.{hint}"
            )
        np.copyto(below, above, where=np.isnan(below))
        if np.isnan(below).any():
            other = labels[int(np.isnan(below).argmax())]
            raise TutorError(
                f"Row {labels[i]}, column {other} has a missing value. A matrix needs a number "
                f"for every pair of objects, so fill it in.{hint}"
            )
        values[:i, i] = below
    return notes


def _has_numbers_above(values: Floats) -> bool:
    return any((np.abs(row[i + 1 :]) > 0).any() for i, row in enumerate(values))


def _check_range(values: Floats, labels: Sequence[str], diagonal: int, hint: str) -> None:
    def place(i: int, j: int) -> str:
        return f"Row {labels[i]}, column {labels[j]}"

    low, high = float(values.min()), float(values.max())
    check_not_huge(values, max(high, -low), place)
    check_not_tiny(max(high, -low), "the matrix")
    floor, ceiling = -diagonal, diagonal or high
    if floor <= low and high <= ceiling:
        return
    slack = NOISE * diagonal or DUST * _unit(values)
    wrong = np.argwhere((values < floor - slack) | (values > ceiling + slack))
    if len(wrong):
        i, j = wrong[0].tolist()
        rule = (
            f"a similarity must lie between {floor} and {ceiling}. Correct it."
            if diagonal
            else "a distance cannot be negative. Correct it or, if these are correlations, "
            'pass kind="similarities".'
        )
        raise TutorError(f"{place(i, j)} holds {_number(values[i, j])}, but {rule}{hint}")
    np.clip(values, floor, ceiling, out=values)


def _number(value: float) -> str:
    return show(float(value)) or "nothing"
