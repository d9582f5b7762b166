"""A distance or a mean, worked again under each wrong rule."""

import math
from collections.abc import Sequence

import numpy as np

from tutor.engine import measures
from tutor.exercises.targets import Rounding, Slip
from tutor.narration.measures import TITLES, SpaceWords
from tutor.narration.rounds import MeansWords, centroid, cluster

Row = Sequence[float]
NO_ROOT = "is the sum before its root is taken. One step is left."


def _plain(gaps: Row) -> dict[str, float]:
    squares = sum(g * g for g in gaps)
    return {
        "euclidean": math.sqrt(squares),
        "sqeuclidean": squares,
        "manhattan": sum(map(abs, gaps)),
    }


def _cosine(x: Row, y: Row, power: float = 0.5) -> float:
    lengths = sum(a * a for a in x) * sum(b * b for b in y)
    return sum(a * b for a, b in zip(x, y)) / math.pow(lengths, power) if lengths else math.nan


def _centred(row: Row) -> Row:
    return [value - sum(row) / len(row) for value in row]


def _others(values: dict[str, float], own: str) -> list[Slip]:
    asked = f"The question asks for the {TITLES[own]}."
    return [
        Slip("other_measure", value, f"is the {TITLES[measure]}. {asked}")
        for measure, value in values.items()
        if measure != own
    ]


def _euclidean(values: dict[str, float]) -> list[Slip]:
    text = "is the root of the sum of the gaps themselves. Square each gap before you add."
    return [
        Slip("missing_root", values["sqeuclidean"], NO_ROOT),
        Slip("missing_square", math.sqrt(values["manhattan"]), text),
    ]


def distance_slips(words: SpaceWords, i: int, j: int, n: Rounding) -> tuple[float, list[Slip]]:
    """The distance between two objects, by the space's own measure."""
    space, own, p = words.space, words.space.measure or "", words.space.p
    assert space.variables
    data = space.variables.values
    x, y = ([n(value) for value in data[row].tolist()] for row in (i, j))
    gaps = [a - b for a, b in zip(x, y)]
    values, slips = _plain(gaps), []
    if own == "euclidean":
        slips = _euclidean(values)
    elif own == "sqeuclidean":
        text = "is the sum of the gaps themselves. Square each gap before you add."
        slips = [Slip("missing_square", values["manhattan"], text)]
    elif own == "manhattan":
        text = "lets gaps with opposite signs cancel. Drop each gap's sign before you add."
        mixed = min(gaps) < 0 < max(gaps)
        text = text if mixed else "has kept the gaps' signs. A distance is never negative."
        slips = [Slip("other_measure", sign * sum(gaps), text) for sign in (1, -1)]
    elif own == "minkowski":
        with np.errstate(over="ignore"):
            raised, unraised = np.sum(np.abs(gaps) ** p), np.power(values["manhattan"], 1 / p)
        values[own] = float(measures.powers(np.array([gaps]), p)[0])
        slips = [
            Slip("missing_root", float(raised), NO_ROOT),
            Slip("missing_square", float(unraised), "leaves out raising each gap to the power p."),
            Slip("other_measure", math.sqrt(raised), "takes the square root, not the p-th root."),
        ]
    elif own in ("seuclidean", "mahalanobis"):
        variances = [n(s * s) for s in measures.spread(data).tolist()]
        total = sum(g * g / v for g, v in zip(gaps, variances))
        values["seuclidean"] = math.sqrt(total)
        if own == "mahalanobis":
            total = float(gaps @ np.vectorize(n)(measures.inverse_covariance(data)) @ gaps)
            values[own] = math.sqrt(total) if total >= 0 else math.nan
        else:
            by_s = math.sqrt(sum(g * g / math.sqrt(v) for g, v in zip(gaps, variances)))
            unsquared = math.sqrt(sum(abs(g) / v for g, v in zip(gaps, variances)))
            text = (
                "uses variances that divide by n, as some programs do. It is no mistake, but use "
                "the variances shown, which divide by n − 1."
            )
            slips = [
                Slip("missing_square", by_s, "divides by each standard deviation, not its square."),
                Slip("missing_square", unsquared, "leaves the gaps unsquared."),
                Slip(None, math.sqrt(total * len(data) / (len(data) - 1)), text, "again"),
            ]
        slips.append(Slip("missing_root", total, NO_ROOT))
    else:
        rows = {"cosine": (x, y), "pearson": (_centred(x), _centred(y))}
        values |= {measure: 1 - _cosine(*two) for measure, two in rows.items()}
        symbol = "c" if own == "cosine" else "r"
        text = "divides by the sums of squares themselves. Take the root of each."
        slips = [
            Slip("missing_root", 1 - _cosine(*rows[own], 1), text),
            Slip("other_measure", 1 - values[own], f"is the similarity {symbol}. Take it from 1."),
        ]
    slips += _others(values, own)
    names = words.names.short
    for a, b in ((i, j), (j, i)):
        for c in range(len(data)):
            if c not in (a, b):
                text = f"is the distance between {names[a]} and {names[c]}. Check the rows."
                slips.append(Slip("wrong_cell", float(space.matrix[a, c]), text))
    exact = n is float or abs(values[own]) < 1e-14
    return float(space.matrix[i, j]) if exact else values[own], slips


def centroid_distance_slips(
    words: MeansWords, centroids: Sequence[Row], i: int, c: int, n: Rounding
) -> tuple[float, list[Slip]]:
    """The distance from object i to centroid c."""
    x = [n(value) for value in words.run.variables.values[i].tolist()]
    each = [_plain([a - n(b) for a, b in zip(x, row)]) for row in centroids]
    slips = _euclidean(each[c]) + _others(each[c], "euclidean")
    slips += [
        Slip("wrong_cell", values["euclidean"], f"is the distance to {centroid(other)}.")
        for other, values in enumerate(each)
        if other != c
    ]
    return each[c]["euclidean"], slips


def mean_slips(
    words: MeansWords, step: int, c: int, j: int, n: Rounding
) -> tuple[float, list[Slip]]:
    """Variable j of centroid c, where this step moves it."""
    run = words.run
    members = run.variables.values[run.assignment(step) == c].tolist()
    totals = [sum(map(n, column)) for column in zip(*members)]
    total, size, old = totals[j], len(members), n(float(run.centroids(step - 1)[c, j]))
    counted = "A centroid is not an object: take the mean of the cluster's objects alone."
    divide = f"Divide by the number of objects in {cluster(c)}."
    by_all = f"is the total divided by {len(run.labels)}, the number of all the objects. {divide}"
    slips = [
        Slip("old_centroid", (total + old) / (size + 1), f"counts the old centroid in. {counted}"),
        Slip("wrong_divisor", total / len(run.labels), by_all),
        Slip("wrong_divisor", total / run.k, f"is the total divided by k, {run.k}. {divide}"),
        Slip("wrong_divisor", total, f"is the total, not yet divided. {divide}"),
    ]
    slips += [
        Slip("wrong_cell", other / size, f"is the mean of {name}. Check the column.")
        for v, (name, other) in enumerate(zip(words.variables, totals))
        if v != j
    ]
    return total / size, slips
