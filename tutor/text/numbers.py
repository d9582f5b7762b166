"""The one number formatter."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tutor.engine.arrays import Floats

MOST_DIGITS = 14
"""A computer's number has no more digits than this that can be trusted."""


class Figure(str):
    """A printed number that keeps its value, so that a table can give it more decimals."""

    __slots__ = ("decimals", "value")
    value: float
    decimals: int | None
    """None where it has a power of ten."""


def _figure(text: str, value: float) -> Figure:
    figure = Figure(text)
    figure.value = value
    figure.decimals = None if "e" in text else len(text.partition(".")[2])
    return figure


def number(value: float, extra: int = 0) -> str:
    """A short number in full; any other to two decimals, or three digits if that is more.

    `extra` asks for that many more digits.
    """
    return _figure(digits_of(float(value), extra), value)


def digits_of(value: float, extra: int = 0) -> str:
    """`number` as a plain text."""
    size = abs(value)
    # The commonest cases are found quickly: an ordinary size, and too many decimals to give all.
    if not extra and 0.1 <= size < 1e4 and 0.01 < size * 1e4 % 1 < 0.99:
        text = f"{size:.2f}" if size >= 1 else f"{size:.3f}"
    elif not extra and 0.01 <= size < 0.1 and 0.01 < size * 1e5 % 1 < 0.99:
        text = f"{size:.4f}"
    else:
        return _any_digits(value, extra)
    return f"−{text}" if value < 0 else text


@lru_cache(maxsize=1024)
def _any_digits(value: float, extra: int) -> str:
    size = abs(value)
    if size == 0:
        return "0"
    power = math.floor(math.log10(size))
    if not -6 <= power < 15:
        digits, exponent = f"{size:.{2 + extra}e}".split("e")
        text = f"{_trimmed(digits)}e{int(exponent)}"
    else:
        most = min(max(4, 3 - power) + extra, 15 - power)
        text = f"{size:.{most}f}"
        if abs(float(text) - size) <= min(1e-11 * size, 1e-7):
            text = _trimmed(text)
        else:
            size += min(1e-13 * size, 1e-9)  # Halves round up, as they do by hand.
            text = f"{size:.{min(max(2, 2 - power) + extra, most)}f}"
    return (f"-{text}" if value < 0 else text).replace("-", "−")


def score_number(value: float) -> str:
    """A standardized value. One near 0 stops at three decimals, as the rest of its column does."""
    text = number(value)
    is_rounded = not math.isclose(value_of(text), value, rel_tol=1e-9)
    return to_decimals(value, 3) if is_rounded and 0.0005 <= abs(value) < 0.1 else text


def with_equal_decimals(texts: Sequence[str]) -> list[str]:
    """A column, in which each number has as many decimals as the one that has most.

    The digits come from the values, so beside 0.707 the root of 13 is 3.606, and never 3.610.
    Words are left alone, and so are numbers with a power of ten.
    """
    decimals = {text.decimals for text in texts if isinstance(text, Figure)}
    if len(decimals) < 2:
        return list(texts)
    most = max(filter(None, decimals), default=0)
    return [
        to_decimals(text.value, most)
        if isinstance(text, Figure)
        and text.decimals not in (most, None)
        and abs(text.value) < 10.0 ** (MOST_DIGITS - most)
        else text
        for text in texts
    ]


@lru_cache(maxsize=1024)
def to_decimals(value: float, decimals: int) -> Figure:
    size = abs(float(value))
    size += min(1e-13 * size, 1e-9, 0.01 * 10.0**-decimals)  # Halves round up, as they do by hand.
    return _figure(f"{'−' if value < 0 else ''}{size:.{decimals}f}", value)


def numbers(values: Floats) -> NDArray[np.object_]:
    """`number` of each of very many values. Those that must print alike are written once."""
    size = np.abs(values)
    # A usual number has two or three decimals, so its text changes only at multiples of 0.005 or
    # 0.0005. All the values between two such multiples print alike, and one stands for them all.
    parts, ten_thousandths = np.where(size >= 1, 2e2, 2e3), size * 1e4
    is_short = np.abs(ten_thousandths - np.rint(ten_thousandths)) < 0.011
    usual = (size >= 0.1) & (size < 1e4) & ~is_short
    alike = np.where(usual, np.copysign(np.floor(size * parts) / parts + 0.00025, values), values)
    different, places = np.unique(alike, return_inverse=True)
    texts = np.array(list(map(digits_of, different.tolist())), dtype=object)
    return texts[places]


def _trimmed(digits: str) -> str:
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def value_of(text: str) -> float:
    """What a reader takes a printed number to be."""
    return float(text.replace("−", "-"))


@lru_cache(maxsize=1024)
def last_digit(text: str) -> float:
    """What 1 in the last place of a printed number is worth. Its unwritten zeros count, up to the
    two decimals or three digits that a rounded number has."""
    digits, _, exponent = text.replace("−", "-").partition("e")
    decimals = len(digits.partition(".")[2])
    if exponent:
        return 10.0 ** (int(exponent) - max(decimals, 2))
    power = math.floor(math.log10(abs(float(digits)) or 1))
    return 10.0 ** -max(decimals, 2, 2 - power)


def same(a: float, b: float) -> bool:
    """Equal, but for the computer's own rounding."""
    gap = abs(a - b)
    return gap <= 1e-7 and (gap <= 1e-11 * abs(a) or gap <= 1e-11 * abs(b))


def look_in_order(a: float, b: float, extra: int = 0) -> bool:
    """Does the larger print as the larger? 16.998 prints as 17.00, which is no less than 17."""
    low, high = (value_of(number(value, extra)) for value in sorted((a, b)))
    return low < high


def apart(a: float, b: float) -> tuple[str, str]:
    """Two numbers, with enough digits to show which is the larger."""
    for extra in range(13):
        if look_in_order(a, b, extra):
            return number(a, extra), number(b, extra)
    return number(a), number(b)


def telling_apart(values: Iterable[float]) -> Callable[[float], str]:
    """Like `number`, with more digits for those of these values that would only look equal."""
    written = [(other, value_of(number(other))) for other in values]

    def show(value: float) -> str:
        usual = number(value)
        read = value_of(usual)
        unclear = (
            other for other, other_read in written if (other - value) * (other_read - read) <= 0
        )
        alike = [other for other in unclear if not same(other, value)]
        return max((apart(value, other)[0] for other in alike), key=len, default=usual)

    return show


def point(values: Iterable[float]) -> str:
    return f"({', '.join(map(number, values))})"


def percent(value: float) -> str:
    return f"{number(round(value, 1))}%"
