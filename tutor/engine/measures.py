"""Measures: the distance between two objects.

Each measure is a sum over the gaps between two rows, taken after the rows have been prepared.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from tutor.engine.arrays import Floats, frozen

# Sums over the gaps. `gaps` has a row for each pair of objects and a column for each variable.


def squares(gaps: Floats) -> Floats:
    total: Floats = np.einsum("ij,ij->i", gaps, gaps)  # Each row's sum of gap × gap.
    return total


def straight_line(gaps: Floats) -> Floats:
    return np.sqrt(squares(gaps))


def city_blocks(gaps: Floats) -> Floats:
    total: Floats = np.abs(gaps).sum(axis=1)
    return total


def powers(gaps: Floats, p: float) -> Floats:
    """Minkowski's sum. Gaps are counted in units of the widest, so that no power overflows."""
    widest = np.abs(gaps).max(axis=1, keepdims=True)
    shares = np.abs(gaps) / np.where(widest > 0, widest, 1)
    total: Floats = widest[:, 0] * (shares**p).sum(axis=1) ** (1 / p)
    return total


def one_minus_cosine(gaps: Floats) -> Floats:
    """For rows of length 1, this is half the squared distance between them."""
    halves = squares(gaps) / 2
    return np.where(halves < 1e-26, 0, halves)  # So small an angle is rounding noise.


# Preparations of the rows.


def unchanged(data: Floats) -> Floats:
    return data


def centred(data: Floats) -> Floats:
    """Each variable less its mean. Shifting first keeps the small digits of large numbers."""
    shifted = data - data[0]
    deviations: Floats = shifted - shifted.mean(axis=0)
    return np.where(np.abs(deviations) < 1e-14 * np.abs(shifted).max(axis=0), 0, deviations)


def spread(data: Floats, ddof: int = 1) -> Floats:
    """Each variable's standard deviation, dividing by n − ddof."""
    deviation: Floats = centred(data).std(axis=0, ddof=ddof)
    return deviation


def z_scores(data: Floats, ddof: int = 1) -> Floats:
    return centred(data) / spread(data, ddof)


def whitened(data: Floats) -> Floats:
    """The principal components, each scaled to a variance of 1."""
    z = z_scores(data)
    _, lengths, directions = np.linalg.svd(z, full_matrices=False)
    scores: Floats = np.einsum("ij,kj->ik", z, directions) / lengths * np.sqrt(len(z) - 1)
    return scores


def inverse_covariance(data: Floats) -> Floats:
    """S⁻¹, by way of the correlations, so that unlike scales cost no accuracy."""
    z = z_scores(data)
    inverse = np.linalg.inv(z.T @ z / (len(z) - 1)).astype(float)
    return np.where(np.abs(inverse) < 1e-12, 0, inverse) / np.outer(spread(data), spread(data))


def unit_length(data: Floats) -> Floats:
    return data / straight_line(data)[:, None]


def centred_unit_length(data: Floats) -> Floats:
    """Centre each object on its own mean: the cosine of what is left is Pearson's r."""
    return unit_length(centred(data.T).T)


class Measure(NamedTuple):
    prepare: Callable[[Floats], Floats]
    total: Callable[..., Floats]


MEASURES = {
    "euclidean": Measure(unchanged, straight_line),
    "sqeuclidean": Measure(unchanged, squares),
    "seuclidean": Measure(z_scores, straight_line),
    "mahalanobis": Measure(whitened, straight_line),
    "manhattan": Measure(unchanged, city_blocks),
    "minkowski": Measure(unchanged, powers),
    "cosine": Measure(unit_length, one_minus_cosine),
    "pearson": Measure(centred_unit_length, one_minus_cosine),
}


def distance_matrix(data: Floats, measure: str, p: float = 2) -> Floats:
    """The distance between every two rows of the data."""
    prepare, total = MEASURES[measure]
    if measure == "minkowski":
        total = partial(total, p=p)
    rows = np.asfortranarray(prepare(data))  # Stored column by column, which sums faster.
    matrix = np.empty((len(rows), len(rows)))
    for i, row in enumerate(rows):
        matrix[i, i:] = matrix[i:, i] = total(rows[i:] - row)
    return frozen(matrix)


def independent_columns(data: Floats) -> list[int]:
    """The columns that are not weighted sums of the columns before them."""
    kept: list[int] = []
    basis = np.empty((len(data), 0))
    for j, column in enumerate(unit_length(centred(data).T)):
        rest = column - basis @ (basis.T @ column)
        rest -= basis @ (basis.T @ rest)  # Once more, to take out what rounding left.
        if (length := np.linalg.norm(rest)) > 1e-7:
            kept.append(j)
            basis = np.column_stack([basis, rest / length])
    return kept
