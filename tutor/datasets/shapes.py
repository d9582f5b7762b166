"""Invented point patterns, each of which makes one point about the algorithms."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tutor.engine.arrays import Floats


def _patch(count: int, x: float, y: float, radius: float) -> Floats:
    """Points spread evenly over a disc, as a sunflower's seeds are."""
    turns, reach = 2.4 * np.arange(count), radius * np.sqrt((np.arange(count) + 0.5) / count)
    return np.column_stack([x + reach * np.cos(turns), y + reach * np.sin(turns)])


def _ring(count: int, radius: float) -> Floats:
    turns = 2 * np.pi * (np.arange(count) + 0.12 * np.sin(3.7 * np.arange(count))) / count
    return np.column_stack([6 + radius * np.cos(turns), 6 + radius * np.sin(turns)])


class Shape(NamedTuple):
    points: Callable[[], Any]
    lesson: str
    settings: dict[str, Any]
    """The workbench's settings under which the lesson shows."""


SHAPES = {
    "chaining": Shape(
        lambda: [
            *_patch(5, 2, 4, 1.2),
            *_patch(5, 9, 4, 1.2),
            (3.8, 4.2),
            (4.9, 4),
            (6.1, 4.1),
            (7.1, 3.9),
            (2.2, 6.9),
        ],
        "Single linkage creeps along the bridge and joins the two groups before it takes in the "
        "point above them. Complete linkage keeps the groups apart.",
        {"algorithm": "hierarchical", "linkage": "single"},
    ),
    "outlier": Shape(
        lambda: [*_patch(4, 2, 2, 1), *_patch(4, 6, 2, 1), (14, 10)],
        "Cut into two clusters, the far point takes one for itself and the two real groups share "
        "the other. Delete it, or cut into three.",
        {"algorithm": "hierarchical", "linkage": "average"},
    ),
    "unequal_sizes": Shape(
        lambda: [*_patch(26, 5, 5, 3.6), *_patch(4, 11.2, 5, 0.5)],
        "k-means gives part of the large group to the small one, because that lowers the SSE. "
        "Single linkage finds the gap.",
        {"algorithm": "kmeans", "k": 2},
    ),
    "unequal_scales": Shape(
        lambda: [
            (x, 1 + 4 * (i % 2) + (i % 3) / 5)
            for i, x in enumerate((110, 160, 230, 310, 380, 440, 530, 580, 670, 710))
        ],
        "The two groups differ in y, but x has far larger numbers and decides alone. Standardize, "
        "and single linkage finds them.",
        {"algorithm": "hierarchical", "linkage": "single"},
    ),
    "rings": Shape(
        lambda: [*_ring(8, 1.4), *_ring(22, 5)],
        "Two centroids divide the plane along a straight line, so k-means cannot find the rings. "
        "Single linkage can.",
        {"algorithm": "kmeans", "k": 2},
    ),
    "inversion": Shape(
        lambda: [(0, 0), (10, 0), (5, 9)],
        "With centroid linkage the second merge is lower than the first: the midpoint "
        "of A and B is "
        "nearer to C than A was to B.",
        {"algorithm": "hierarchical", "linkage": "centroid"},
    ),
    "bad_start": Shape(
        lambda: [(0, 0), (0, 1), (4, 0), (4, 1)],
        "Started on A and B, k-means stops with an SSE of 16, though 1 is possible. Drag "
        "a centroid, "
        "or compare starts.",
        {"algorithm": "kmeans", "k": 2, "start": "first"},
    ),
}
