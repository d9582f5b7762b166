"""A finished set of clusters, and the figures by which to judge it and to choose k."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tutor import limits
from tutor.engine import kmeans, measures, quality, starts
from tutor.engine.arrays import Floats, Ints
from tutor.errors import TutorError
from tutor.model.labels import whole
from tutor.model.means import Means
from tutor.model.space import Space
from tutor.model.tree import Tree
from tutor.model.variables import Variables

TRIES = 10


@dataclass(frozen=True, eq=False)
class Partition:
    labels: tuple[str, ...]
    clusters: Ints
    """Each object's cluster, from 0."""
    variables: Variables | None
    space: Space | None = None
    """The distances that made it; with none, Euclidean."""

    @property
    def k(self) -> int:
        return int(self.clusters.max()) + 1

    def members(self, cluster: int) -> list[int]:
        members: list[int] = np.flatnonzero(self.clusters == cluster).tolist()
        return members

    def means(self, values: Floats) -> Floats:
        return np.array([values[self.clusters == c].mean(axis=0) for c in range(self.k)])

    @property
    def observed(self) -> Variables:
        if self.variables is None:
            raise TutorError(
                "The data is a matrix, so the clusters have no means or centroids. Start from the "
                "table of variables."
            )
        return self.variables

    @cached_property
    def points(self) -> Floats:
        """The coordinates in which sums of squares are taken."""
        return _coordinates(self.observed, self.space)

    @cached_property
    def matrix(self) -> Floats:
        return self.space.matrix if self.space else _euclidean(self.observed)

    @cached_property
    def silhouettes(self) -> quality.Silhouettes:
        return quality.silhouettes(self.matrix, self.clusters)


def _coordinates(variables: Variables, space: Space | None) -> Floats:
    """A measure's own, where it rescales the variables: so the SSE is the one that Ward adds up."""
    if space and space.rescales:
        return measures.MEASURES[space.measure or ""].prepare(variables.values)
    return variables.values


def _euclidean(variables: Variables) -> Floats:
    limits.check(len(variables.values), limits.MATRIX_OBJECTS, "objects for silhouettes")
    return measures.distance_matrix(variables.values, "euclidean")


class Option(NamedTuple):
    """What one k would give. A figure that is not defined is NaN."""

    k: int
    gap: float
    """From the last merge kept up to the first merge undone."""
    sse: float
    silhouette: float


def tree_survey(tree: Tree, most: int) -> list[Option]:
    record, n, variables = tree.record, len(tree), tree.space.variables
    points = _coordinates(variables, tree.space) if variables else None
    heights = [0, *record.height[n:], np.nan]
    options = []
    for k in range(1, min(whole("most", most, 2, limits.CLUSTERS), n) + 1):
        labels = record.labels(record.clusters(n - k))
        gap = heights[n - k + 1] - heights[n - k] if k < n else np.nan
        sse = np.nan if points is None else quality.within_sum_of_squares(points, labels)
        options.append(Option(k, gap, sse, _mean_silhouette(tree.space.matrix, labels)))
    return options


def means_survey(run: Means, most: int) -> list[Option]:
    points = run.points
    most = min(whole("most", most, 2, limits.CLUSTERS), len(np.unique(points.data, axis=0)))
    matrix = _euclidean(run.variables) if len(run.labels) <= limits.MATRIX_OBJECTS else None
    options = []
    for k in range(1, most + 1):
        ends = [run.assignment(len(run) - 1)] * (k == run.k)
        for seed in range(TRIES):
            *_, last = kmeans.batch(points, points.data[starts.drawn(points.data, k, seed, True)])
            ends += [] if last.labels is None else [last.labels]
        totals = [quality.within_sum_of_squares(points.data, labels) for labels in ends]
        best = ends[int(np.argmin(totals))]
        options.append(
            Option(
                k, np.nan, min(totals), np.nan if matrix is None else _mean_silhouette(matrix, best)
            )
        )
    return options


def _mean_silhouette(matrix: Floats, labels: Ints) -> float:
    if not 0 < labels.max() < len(labels) - 1:
        return np.nan
    return float(quality.silhouettes(matrix, labels).width.mean())
