"""Worked calculations that add up as printed.

A `Term` is a tree of arithmetic that knows what a reader with a calculator would get from it. So
in a `Calculation`, "=" stands only between things that are equal, and "≈" everywhere else.
"""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Literal, Protocol

import numpy as np

from tutor.engine.arrays import Floats
from tutor.text.names import AS_VERSION_1
from tutor.text.numbers import digits_of, last_digit, same, value_of
from tutor.text.sentences import Sentence, mark, plain

MOST_TERMS = 8
SHOWN_TERMS = 4
Function = Literal["min", "max", "median"]
Operator = (
    Literal[
        "number", "+", "−", "×", "/", "negative", "power", "√", "root", "abs", "log", "log2", "exp"
    ]
    | Function
)


# A term is bracketed if it would fall apart next to an operator of a higher rank.
SUM, PRODUCT, POWER, ATOM = range(4)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(slots=True)
class Term:
    """Each operator works out its value, and writes its plain text."""

    operator: Operator = field(compare=False)
    operands: tuple["Term", ...] = field(compare=False)
    value: float = field(compare=False)
    text: str
    rank: int = field(default=ATOM, compare=False)
    is_flat: bool = field(default=True, compare=False)
    """It is typeset as its text is, with no fraction, root or exponent to lay out."""
    digits: str = field(default="", compare=False)
    """How a number is printed."""
    role: str = field(default="", compare=False)

    def within(self, rank: int) -> str:
        """Its text next to an operator of this rank."""
        return self.text if self.rank >= rank else f"({self.text})"

    def __add__(self, other: "Term") -> "Term":
        value, text = _plus(self.value, other.value), f"{self.text} + {other.within(PRODUCT)}"
        return Term("+", (self, other), value, text, SUM, self.is_flat and other.is_flat)

    def __sub__(self, other: "Term") -> "Term":
        value, text = _plus(self.value, -other.value), f"{self.text} − {other.within(PRODUCT)}"
        return Term("−", (self, other), value, text, SUM, self.is_flat and other.is_flat)

    def __mul__(self, other: "Term") -> "Term":
        value, text = self.value * other.value, f"{self.within(PRODUCT)} × {other.within(POWER)}"
        return Term("×", (self, other), value, text, PRODUCT, self.is_flat and other.is_flat)

    def __truediv__(self, other: "Term") -> "Term":
        value = self.value / other.value if other.value else math.nan
        text = f"{self.within(PRODUCT)} / {other.within(POWER)}"
        return Term("/", (self, other), value, text, PRODUCT, False)

    def __pow__(self, other: "Term") -> "Term":
        is_whole = other.digits.isdecimal()
        exponent = other.digits.translate(RAISED) if is_whole else f"^{other.within(ATOM)}"
        value, text = self.value**other.value, self.within(ATOM) + exponent
        return Term("power", (self, other), value, text, POWER, is_whole)

    def __neg__(self) -> "Term":
        return Term("negative", (self,), -self.value, f"−{self.within(PRODUCT)}", SUM)

    def __abs__(self) -> "Term":
        return Term("abs", (self,), abs(self.value), f"|{self.text}|")

    @property
    def squared(self) -> "Term":
        return Term("power", (self, TWO), self.value**2.0, f"{self.within(ATOM)}²", POWER)

    @property
    def root(self) -> "Term":
        value = math.sqrt(self.value) if self.value >= 0 else math.nan
        return Term("√", (self,), value, f"√{self.within(ATOM)}", POWER, False)

    @property
    def log(self) -> "Term":
        """The natural logarithm."""
        value = math.log(self.value) if self.value > 0 else math.nan
        return Term("log", (self,), value, f"ln({self.text})")

    @property
    def exp(self) -> "Term":
        value = math.exp(self.value) if self.value < 700 else math.nan
        return Term("exp", (self,), value, f"exp({self.text})")

    @property
    def log2(self) -> "Term":
        value = math.log2(self.value) if self.value > 0 else math.nan
        return Term("log2", (self,), value, f"log₂({self.text})")

    def nth_root(self, n: "Term") -> "Term":
        if n.digits.isdecimal():
            text = f"{n.digits.translate(RAISED)}√{self.within(ATOM)}"
        else:
            text = f"{self.within(ATOM)}^(1 / {n.text})"
        return Term("root", (self, n), self.value ** (1 / n.value), text, POWER, False)


def numeral(digits: str, value: float, role: str = "") -> Term:
    """A number that is printed with these digits."""
    if value < 0:
        rank = SUM
    elif "e" in digits:
        rank = PRODUCT
    else:
        rank = ATOM
    return Term("number", (), value, mark(digits, role), rank, True, digits, role)


TWO, PI = numeral("2", 2.0), numeral("π", math.pi)


def _plus(a: float, b: float) -> float:
    """On paper, 0.1 + 0.2 − 0.3 is exactly 0."""
    return 0.0 if abs(a + b) < 1e-15 * abs(a) else a + b


def without_residue(mean: Floats, point: Floats, data: Floats) -> Floats:
    """A mean of rows of `data`, with the point's own value wherever the two are equal on paper.

    To a computer the mean of 0.1 and 0.7 is not quite 0.4, and their difference would print as
    5.55e−17. Each variable is judged on its own scale, so data that really is tiny is left alone.
    """
    if AS_VERSION_1.get():
        return mean
    residue = 1e-13 * np.ptp(data, axis=0) + 1e-15 * np.abs(data).max(axis=0)
    return np.where(np.abs(mean - point) <= residue, point, mean)


def total(terms: Sequence[Term]) -> Term:
    first, *later = terms
    value, texts, is_flat = first.value, [first.text], first.is_flat
    for term in later:
        value = _plus(value, term.value)
        texts.append(term.within(PRODUCT))
        is_flat = is_flat and term.is_flat
    return Term("+", tuple(terms), value, " + ".join(texts), SUM, is_flat) if later else first


FUNCTIONS: dict[Function, Callable[[list[float]], float]]
FUNCTIONS = {"min": min, "max": max, "median": statistics.median}


def call(name: Function, terms: Sequence[Term]) -> Term:
    value = FUNCTIONS[name]([term.value for term in terms])
    return Term(name, tuple(terms), value, f"{name}({', '.join([term.text for term in terms])})")


class Show(Protocol):
    """Makes a number into a term, with as many digits as its calculation needs."""

    def __call__(self, value: float, role: str = "") -> Term: ...


@lru_cache(maxsize=1024)
def printed(value: float, role: str = "", extra: int = 0) -> Term:
    return _as_printed(digits_of(float(value), extra), role)


@lru_cache(maxsize=4096)
def _as_printed(digits: str, role: str) -> Term:
    """Very many values are printed alike."""
    return numeral(digits, value_of(digits), role)


def symbol(text: str, role: str = "") -> Term:
    """It stands where a number would, as p does in a formula."""
    return numeral(text, math.nan, role)


def series(show: Show, parts: Floats, write: Callable[[int], Term] | None = None) -> Term:
    """A term for each part, added up. A long one gives its first terms, then the rest as one."""
    values = parts.tolist()
    shown = len(values) if len(values) <= MOST_TERMS else SHOWN_TERMS
    terms = list(map(write, range(shown)) if write else map(show, values[:shown]))
    if shown < len(values):
        terms.append(show(math.fsum(values[shown:])))
    return total(terms)


def the_rest(size: int, noun: str = "variables") -> list[Sentence]:
    """The sentence that a shortened `series` needs."""
    if size <= MOST_TERMS:
        return []
    return [Sentence(f"The last term stands for the other {size - SHOWN_TERMS:,} {noun}.")]


@dataclass(slots=True)
class Calculation:
    """Such as "d(A, B) = √(9 + 4) = √13 ≈ 3.61"."""

    name: str
    stages: tuple[tuple[str, Term], ...]
    """Each with the sign before it, "=" or "≈". The last is the result."""
    value: float
    """The result, before it was rounded for printing."""
    coloured: bool = True

    def __str__(self) -> str:
        text = " ".join([self.name, *(f"{sign} {term.text}" for sign, term in self.stages)])
        return text if self.coloured else plain(text)

    def in_colour(self, coloured: bool) -> "Calculation":
        return Calculation(self.name, self.stages, self.value, coloured)

    def unfinished(self) -> "Calculation | None":
        """As far as its first stage, if it has one before the result."""
        if len(self.stages) == 1:
            return None
        return replace(self, stages=(self.stages[0], ("=", symbol("?", "b"))))


Line = Sentence | Calculation
_MORE_DIGITS: list[Show] = [printed, *(partial(printed, extra=n) for n in (1, 2, 3, 4, 7, 12, 15))]


def worked(name: str, result: float, stages: Callable[[Show], Sequence[Term]]) -> Calculation:
    """A calculation with its working, such as "d(A, B) = √(9 + 4) = √13 ≈ 3.61".

    `stages` writes the steps between the name and the result, with `show` for every number. It is
    called again with more digits until a student with a calculator gets the printed result from
    every step, give or take 1 in the last digit.
    """
    answer = printed(result)
    # A computer's own arithmetic is unsure of the fifteenth digit.
    allowed = max(1.4 * last_digit(answer.digits), 1e-14 * abs(result))
    # Rounded terms that cancel never give exactly 0, however many digits they get.
    allowed = allowed if result else math.inf
    for show in _MORE_DIGITS:
        terms = stages(show)
        # Where a divisor was rounded to 0, the value is not a number, and so is never close.
        if all(abs(term.value - answer.value) <= allowed for term in terms):
            break
    signed: list[tuple[str, Term]] = []
    value, text = result, None
    for term in (*terms, answer):
        if term.text != text:
            signed.append(("=" if same(term.value, value) else "≈", term))
            value, text = term.value, term.text
    signed[-1] = signed[-1][0], _as_printed(answer.digits, "b")
    return Calculation(name, tuple(signed), result)


def stated(name: str, value: float) -> Calculation:
    """Such as "d(A, B) ≈ 3.61"."""
    return worked(name, value, lambda show: [])


def mean_of(name: str, values: Floats, mean: float) -> Calculation:
    """Such as "mean = (2 + 4) / 2 = 3". Where there are too many to list, it shows their total."""
    parts = values.tolist() if len(values) <= MOST_TERMS else [mean * len(values)]
    return worked(name, mean, lambda show: [total(list(map(show, parts))) / show(len(values))])
