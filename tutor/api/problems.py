"""Invented problems, as the runs and distances that users know."""

from typing import Any

from tutor.api.data import Distances
from tutor.api.hierarchy import HierarchicalRun
from tutor.api.means import KMeansRun
from tutor.exercises.chance import Seed
from tutor.exercises.problems import invented, requested
from tutor.model.means import Means
from tutor.model.tree import Tree


def problem(
    kind: str = "hierarchical",
    n: int | None = None,
    *,
    seed: Seed = 0,
    linkage: str | None = None,
    measure: str | None = None,
    p: float | None = None,
    k: int | None = None,
    point: str | None = None,
) -> Any:
    """A run on `n` invented objects, with numbers for the hand that tell every mistake apart.

    `kind` is "hierarchical", "kmeans", "dendrogram", "linkage" or "distance", which gives
    `Distances`. `seed` is a number or a student's id. `point` asks for a problem that makes one:
    "disagree" (single and complete linkage), "tie", "inversion" or "local_optimum".
    """
    made = invented(requested(kind, n, seed, linkage, measure, p, k, point))
    if isinstance(made, Tree):
        return HierarchicalRun(made)
    return KMeansRun(made) if isinstance(made, Means) else Distances(made)
