"""Worked sums that add up as printed.

A `Term` is a piece of arithmetic that knows how it is written and what a reader with a calculator
would get from it. So "=" stands only between things that are equal, and "≈" everywhere else.
"""

import math
import statistics
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from typing import Protocol

from tutor.narration.numbers import number, same, value_of
from tutor.narration.text import mark

SUM, PRODUCT, POWER, ATOM = range(4)
MOST_TERMS = 8
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Term:
    __slots__ = ("rank", "text", "value")

    def __init__(self, text: str, value: float, rank: int = ATOM) -> None:
        self.text, self.value, self.rank = text, value, rank

    def within(self, rank: int) -> str:
        """The text, bracketed if it would fall apart next to an operator of this rank."""
        return self.text if self.rank >= rank else f"({self.text})"

    def __add__(self, other: "Term") -> "Term":
        return Term(f"{self.text} + {other.within(PRODUCT)}", _plus(self.value, other.value), SUM)

    def __sub__(self, other: "Term") -> "Term":
        return Term(f"{self.text} − {other.within(PRODUCT)}", _plus(self.value, -other.value), SUM)

    def __mul__(self, other: "Term") -> "Term":
        text = f"{self.within(PRODUCT)} × {other.within(POWER)}"
        return Term(text, self.value * other.value, PRODUCT)

    def __truediv__(self, other: "Term") -> "Term":
        text = f"{self.within(PRODUCT)} / {other.within(POWER)}"
        return Term(text, self.value / other.value if other.value else math.nan, PRODUCT)

    def __pow__(self, other: "Term") -> "Term":
        power = other.text.translate(RAISED) if other.text.isdecimal() else f"^{other.within(ATOM)}"
        return Term(f"{self.within(ATOM)}{power}", self.value**other.value, POWER)

    def nth_root(self, n: "Term") -> "Term":
        index = n.text.translate(RAISED) if n.text.isdecimal() else ""
        text = f"{index}√{self.within(ATOM)}" if index else f"{self.within(ATOM)}^(1 / {n.text})"
        return Term(text, self.value ** (1 / n.value), POWER)

    def __abs__(self) -> "Term":
        return Term(f"|{self.text}|", abs(self.value))

    @property
    def squared(self) -> "Term":
        return Term(f"{self.within(ATOM)}²", self.value**2, POWER)

    @property
    def root(self) -> "Term":
        value = math.sqrt(self.value) if self.value >= 0 else math.nan
        return Term(f"√{self.within(ATOM)}", value, POWER)


def _plus(a: float, b: float) -> float:
    """On paper, 0.1 + 0.2 − 0.3 is exactly 0."""
    return 0.0 if abs(a + b) < 1e-15 * abs(a) else a + b


def total(terms: Sequence[Term]) -> Term:
    return reduce(Term.__add__, terms)


def call(name: str, terms: Sequence[Term]) -> Term:
    functions: dict[str, Callable[[list[float]], float]]
    functions = {"min": min, "max": max, "median": statistics.median}
    text = f"{name}({', '.join(term.text for term in terms)})"
    return Term(text, functions[name]([term.value for term in terms]))


class Printer(Protocol):
    def __call__(self, value: float, role: str = "") -> Term: ...


@lru_cache(maxsize=4096)
def _printed(value: float, role: str = "", extra: int = 0) -> Term:
    text = number(value, extra)
    rank = SUM if value < 0 else PRODUCT if "e" in text else ATOM
    return Term(mark(text, role), value_of(text), rank)


def worked(name: str, result: float, stages: Callable[[Printer], Sequence[Term]]) -> str:
    """Such as "d(A, B) = √(9 + 4) = √13 ≈ 3.61".

    `stages` writes the steps between the name and the result, using the printer that it is given
    for every number. Where rounding would throw a step off, it is asked again with more digits.
    """
    for extra in (0, 1, 2, 4, 7, 12):
        terms = stages(partial(_printed, extra=extra))
        # Rounded terms that cancel never give exactly 0, however many digits they get.
        if not result or all(abs(term.value - result) <= abs(result) / 200 for term in terms):
            break
    line, before = name, Term("", result)
    for term in [*terms, _printed(result)]:
        if term.text != before.text:
            line += f" {'=' if same(term.value, before.value) else '≈'} {term.text}"
        before = term
    head, _, last = line.rpartition(" ")
    return f"{head} {mark(last, 'b')}"


def stated(name: str, value: float) -> str:
    """Such as "d(A, B) ≈ 3.61"."""
    return worked(name, value, lambda n: [])
