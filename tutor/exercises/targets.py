"""Which typed numbers are right, and which show a mistake."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tutor.exercises.cards import MISTAKES, Outcome, Target, Verdict
from tutor.narration.numbers import number, value_of

Rounding = Callable[[float], float]
RIGHT = Verdict("right", "is right.")
ROUGH = Verdict("again", "is rounded too far to be marked. Give more digits.")
CARRIED = Verdict("right", "is right, allowing for rounding carried from earlier numbers.")
_RANK = {name: rank for rank, name in enumerate(MISTAKES)}


class Slip(NamedTuple):
    """What another rule gives, and the words to follow the student's number."""

    mistake: str | None
    value: float
    text: str
    outcome: Outcome = "wrong"
    """A convention that some book or program follows is not "wrong"."""


Working = Callable[[Rounding], tuple[float, list[Slip]]]
"""The right value and the slips, from numbers that are first rounded in the given way."""


def printed(value: float) -> float:
    return value_of(number(value))


def _one_decimal(value: float) -> float:
    return round(value + 1e-9, 1) if abs(value) >= 1 else printed(value)


def alike(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-11, abs_tol=1e-300)


def distinct(right: float, slips: Sequence[Slip]) -> list[int]:
    """The places of the slips that have a value of their own, by precedence."""
    kept, seen = [], [right]
    for i in sorted(range(len(slips)), key=lambda i: _RANK.get(slips[i].mistake or "", 99)):
        value = slips[i].value
        if math.isfinite(value) and not any(alike(value, other) for other in seen):
            kept.append(i)
            seen.append(value)
    return kept


def _roundings(value: float, last: int) -> Iterator[tuple[float, bool]]:
    """The value to fewer and fewer decimals, and whether each is sensible. Halves go either way.

    It is sensible to keep a decimal and two digits, or three digits.
    """
    for decimals in range(last, -1, -1):
        for half in (0.5 + 1e-9, 0.5 - 1e-9):
            if digits := math.floor(abs(value) * 10**decimals + half):
                sensible = digits >= (10 if decimals else 100)
                yield math.copysign(digits / 10**decimals, value), sensible


def _tolerance(unit: float, gap: float, drift: float) -> float:
    """The widest that keeps the nearest mistake out, but no less than printed numbers drift."""
    widths = [unit * share for share in (2, 1, 0.5, 0.1, 0.05, 0.01, 0.005, 0.001)]
    usable = [w for w in widths[not drift :] if w >= drift] or widths[:1]
    return next((w for w in usable if 2 * w < gap), usable[-1])


def marking(working: Working, scale: float) -> tuple[list[Target], str]:
    """The targets, and the sentence that states the tolerance.

    `scale` is the size of the numbers on view, so that the tolerance says nothing of the answer.
    """
    (right, slips), (carried, carried_slips) = working(float), working(printed)
    decimals = max(2, 2 - math.floor(math.log10(scale))) if scale else 2
    unit = 10.0**-decimals
    carried = carried if math.isfinite(carried) else right
    kept = [i for i in distinct(right, slips) if abs(slips[i].value - right) > unit * 1e-7]
    wrong = [slips[i].value for i in kept if slips[i].outcome == "wrong"]

    def room(value: float) -> float:
        return min((abs(value - other) for other in wrong), default=math.inf)

    drift = 0 if alike(right, carried) else max(abs(right - x) for x in (carried, printed(right)))
    width = _tolerance(unit, room(right), drift)
    dust = width * 1e-6 + abs(right) * 1e-14
    slack, last = width + dust, math.ceil(-math.log10(width) - 1e-9)
    targets = [Target(right, slack, RIGHT), Target(carried, min(slack, unit / 2 + dust), RIGHT)]
    taken = {near for value in wrong for near, sensible in _roundings(value, last) if sensible}
    too_rough = []
    for near, sensible in dict.fromkeys([*_roundings(right, last), *_roundings(carried, last)]):
        if not sensible:
            too_rough.append(Target(near, dust, ROUGH))
        elif abs(near - right) > slack:
            targets.append(Target(near, dust, ROUGH if near in taken else RIGHT))
    rough = working(_one_decimal)[0]
    if abs(rough - right) <= 10 * unit < room(rough):
        near_rough = {near for near, sensible in _roundings(rough, last) if sensible}
        far = sorted(x for x in {rough} | near_rough - taken if abs(x - right) > slack)
        targets += [Target(x, dust, CARRIED) for x in far if not any(t.value == x for t in targets)]

    for i in kept:
        mistake, value, text, outcome = slips[i]
        if outcome == "right" and room(value) <= 2 * slack:
            continue
        verdict = Verdict(outcome, text, mistake)
        targets.append(Target(value, slack, verdict))
        if math.isfinite(other := carried_slips[i].value) and not alike(other, value):
            targets.append(Target(other, slack, verdict))
        nears = {near for near, sensible in _roundings(value, last) if sensible} - {value}
        nears -= taken if outcome == "right" else set()
        targets += [Target(near, dust, verdict) for near in sorted(nears)]
    advice = (
        f"Anything within {number(width)} is right. You may type a sum, such as 3/2 or sqrt(2)."
    )
    return targets + too_rough, advice
