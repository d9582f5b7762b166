"""What makes invented numbers unfit for an exercise, counted so that a search can lessen it.

The numbers come here very slightly shaken. Two rules that agree by their nature still agree then,
while two that agreed by accident, and any tie, come out near but not alike.
"""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from tutor.engine.kmeans import batch
from tutor.exercises import trees
from tutor.exercises.gap_slips import centroid_distance_slips, distance_slips, mean_slips
from tutor.exercises.merge_slips import entry_slips
from tutor.exercises.rounds import asked_objects, moving_clusters
from tutor.exercises.targets import Slip, distinct
from tutor.model.means import Means
from tutor.model.space import Space
from tutor.model.tree import Tree
from tutor.narration.measures import SpaceWords
from tutor.narration.merges import TreeWords
from tutor.narration.rounds import MeansWords

SHAKE = 1e-7
TIED = 1e-4
CLEAR = 0.11
"""From the right answer to any mistake, so that one decimal tells them apart."""
APART = 0.025
"""Between two mistakes, and from the smallest of several numbers to the next."""
MOST_ROUNDS = 4


def _unit(space: Space) -> float:
    """Cosine and Pearson distances are small, and are printed to one more decimal."""
    return 0.1 if space.measure in ("cosine", "pearson") else 1


def clashes(right: float, slips: list[Slip], unit: float = 1) -> int:
    """How many mistakes come too near the right answer, or too near another mistake."""
    kept = [slips[i] for i in distinct(right, slips)]
    kept.sort(key=lambda slip: slip.value)
    return sum(abs(slip.value - right) < CLEAR * unit for slip in kept) + sum(
        b.value - a.value < APART * unit and a.mistake != b.mistake for a, b in pairwise(kept)
    )


def _leads(tree: Tree) -> Iterator[float]:
    """At each merge, by how much the closest pair beats each of the others."""
    record = tree.record
    for step in range(1, len(tree)):
        entries = sorted(
            record.distance(*two) for two in combinations(record.clusters(step - 1), 2)
        )
        yield from (entry - entries[0] for entry in entries[1:])


def tree_ties(tree: Tree) -> int:
    return sum(lead < TIED for lead in _leads(tree))


def close_calls(tree: Tree) -> int:
    """Merges that a reader of rounded numbers could not be sure of, and merges at about 0."""
    least = APART * _unit(tree.space)
    return sum(TIED <= lead < least for lead in _leads(tree)) + (
        tree.record.height[len(tree)] < least
    )


def _but_for(tie: float | None, slips: list[Slip]) -> list[Slip]:
    """A tie that was asked for puts the same number in two cells, which is no accident."""
    return [
        s for s in slips if tie is None or s.mistake != "wrong_cell" or abs(s.value - tie) > TIED
    ]


def tree_clashes(tree: Tree, tied: bool) -> int:
    words, found = TreeWords(tree), 0
    for step in range(1, len(tree) - 1):
        tie = tree.record.height[tree.record.made(step)] if tied else None
        for k in words.others(step, len(tree)):
            right, slips = entry_slips(words, step, k, float)
            found += clashes(right, _but_for(tie, slips), _unit(tree.space))
    return found


def hides_sizes(tree: Tree) -> bool:
    """With no new row for a merge of unequal clusters, leaving the sizes out would never show."""
    size, early = tree.record.size, list(tree.record.parts.values())[:-1]
    if tree.linkage in ("single", "complete") or len(tree) < 4:
        return False
    return all(size[p] == size[q] for p, q in early)


def least_rise(tree: Tree) -> float:
    """The smallest ratio of a join's height to that of its higher part: below 1, an inversion."""
    height, parts = tree.record.height, tree.record.parts
    below = {c: max(height[p], height[q]) for c, (p, q) in parts.items()}
    return min((height[c] / part for c, part in below.items() if part), default=1)


def branches(tree: Tree) -> set[tuple[int, ...]]:
    return {tuple(tree.record.members(c)) for c in tree.record.parts}


def crowded_joins(tree: Tree) -> int:
    """Joins too near each other in height to be told apart in a drawing."""
    heights = sorted([0, *tree.record.height[len(tree) :]])
    return sum(b - a < heights[-1] / (2 * len(tree)) for a, b in pairwise(heights))


def lookalikes(tree: Tree) -> int:
    """The other common linkages that would give this same tree."""
    words = TreeWords(tree)
    return sum(not trees.objection(words, name) for name in trees.COMMON if name != tree.linkage)


def distance_clashes(space: Space, pairs: list[tuple[int, int]]) -> int:
    words = SpaceWords(space)
    return sum(
        clashes(*distance_slips(words, i, j, float), _unit(space))
        + (space.matrix[i, j] < CLEAR * _unit(space))
        for i, j in pairs
    )


def _margins(run: Means) -> list[float]:
    """In each assignment, by how much each object's nearest centroid beats the next."""
    steps = [s for s, state in enumerate(run.states) if state.action == "assign"]
    gaps = np.sort(np.sqrt(np.vstack([run.squared(step) for step in steps])))
    margins: list[float] = (gaps[:, 1] - gaps[:, 0]).tolist()
    return margins


def means_ties(run: Means) -> int:
    return sum(margin < TIED for margin in _margins(run))


def means_faults(run: Means, rounds: int) -> int:
    """Close calls, empty or lone clusters, and too few or too many rounds."""
    last = run.states[-1].round
    return (
        sum(TIED <= margin < CLEAR for margin in _margins(run))
        + sum(
            int((np.bincount(run.assignment(s), minlength=run.k) < 2).sum())
            for s in range(1, len(run), 2)
        )
        + max(rounds - last, last - MOST_ROUNDS, 0)
    )


def means_clashes(run: Means, tied: bool) -> int:
    words, found = MeansWords(run), 0
    for step, state in enumerate(run.states):
        if state.action == "assign":
            centroids = run.centroids(step).tolist()
            for i in asked_objects(run, step, None):
                for c in range(run.k):
                    right, slips = centroid_distance_slips(words, centroids, i, c, float)
                    found += clashes(right, _but_for(right if tied else None, slips))
        elif state.action == "move":
            for c in moving_clusters(words, step):
                for j in range(len(words.variables)):
                    found += clashes(*mean_slips(words, step, c, j, float))
    return found


def best_sse(run: Means) -> float:
    """The least SSE that k-means reaches from any k of the objects."""
    points, best = run.points, math.inf
    for start in combinations(range(len(run.labels)), run.k):
        *_, end = batch(points, points.data[list(start)])
        assert end.labels is not None
        best = min(best, float(points.errors(end.centroids, end.labels).sum()))
    return best
