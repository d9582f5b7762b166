"""The range of numbers whose squares can be added up safely."""

from collections.abc import Callable

import numpy as np

from tutor.errors import TutorError
from tutor.limits import LARGEST_VALUE
from tutor.reading.grid import Floats


def check_not_huge(values: Floats, size: float, place: Callable[[int, int], str]) -> None:
    """Refuse values whose largest `size` is past the limit."""
    if size > LARGEST_VALUE:
        i, j = np.argwhere(np.abs(values) > LARGEST_VALUE)[0].tolist()
        if np.isinf(values[i, j]):
            raise TutorError(f"{place(i, j)} is infinite (inf). Put an ordinary number there.")
        raise TutorError(
            f"{place(i, j)} holds {values[i, j]:g}, which is too large to work with: the limit "
            f"is {LARGEST_VALUE:g}. Correct it, or use a larger unit."
        )


def check_not_tiny(size: float, what: str) -> None:
    if 0 < size < 1 / LARGEST_VALUE:
        raise TutorError(
            f"The numbers in {what} are all so small (at most {size:g}) that their squares would "
            "vanish. Use a smaller unit: multiply them all by the same large number."
        )
