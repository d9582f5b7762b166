"""What the student may see while a card is up. tutor/scene/practice draws these."""

from typing import NamedTuple

from tutor.narration.measures import SpaceWords
from tutor.narration.merges import TreeWords
from tutor.narration.rounds import MeansWords


def entry_key(a: int, b: int) -> str:
    """The name of the matrix's cell for two clusters."""
    return f"{max(a, b)}:{min(a, b)}"


def datum_key(i: int, j: int) -> str:
    return f"x{i}:{j}"


def gap_key(i: int, c: int) -> str:
    """From object i to centroid c."""
    return f"d{i}:{c}"


def home_key(i: int) -> str:
    """The cluster of object i."""
    return f"in{i}"


def centroid_key(c: int, j: int, new: bool = False) -> str:
    return f"{'new' if new else 'm'}{c}:{j}"


class MergeView(NamedTuple):
    """The matrix after `step` merges; with `unknown`, also the one before, to fill it in from."""

    words: TreeWords
    step: int
    unknown: frozenset[str] = frozenset()


class TreeView(NamedTuple):
    """A finished dendrogram, with or without the matrix that it came from."""

    words: TreeWords
    with_matrix: bool = False
    cut: float | None = None


class GapView(NamedTuple):
    """The data, and the distances asked for, of which the first `done` are known."""

    words: SpaceWords
    pairs: tuple[tuple[int, int], ...]
    done: int


class RoundView(NamedTuple):
    """A step of k-means, with the cells that are still to be filled in."""

    words: MeansWords
    step: int
    unknown: frozenset[str] = frozenset()
    moving: bool = False
    """Whether the centroids are being worked out, rather than the objects assigned."""


View = MergeView | TreeView | GapView | RoundView
