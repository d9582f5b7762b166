"""The dendrogram. Leaves and axes are fixed from the finished run, so it grows in place."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Protocol

import numpy as np

from tutor.engine.arrays import Ints, at_most
from tutor.engine.hierarchy import Hierarchy
from tutor.scene.axes import Scale
from tutor.scene.labels import clear_of
from tutor.scene.parts import Axis, Label, Layer, Plot, Point, layer
from tutor.scene.story import Notes
from tutor.scene.tables import entry_key
from tutor.text.calculations import Line
from tutor.text.names import Names
from tutor.text.numbers import number
from tutor.text.sentences import Sentence, colour, count

MOST_LEAF_NAMES = 60
MOST_HEIGHTS = 7
"""With more objects than this, only the newest merge has its height written."""


def leaf_roles_in(plot: Plot) -> str:
    """The role of each object, in a plot that `Dendrogram` made."""
    return plot["layers"][1]["roles"]


class Described(Protocol):
    """A tree, with the words for its parts."""

    hierarchy: Hierarchy
    names: Names
    noun: str

    def shown(self, height: float) -> float:
        """A height as the student sees it."""

    def level(self, cluster: int) -> str: ...
    def pair(self, a: int, b: int) -> str: ...
    def holds(self, cluster: int) -> Sentence: ...
    def formed(self, cluster: int) -> Sentence: ...


def _picked(letters: bytearray, places: Ints) -> str:
    return np.frombuffer(letters, np.uint8).take(places).tobytes().decode()


class Dendrogram:
    def __init__(
        self,
        words: Described,
        notes: Notes,
        tallest: float | None = None,
        order: Sequence[int] | None = None,
        working: Callable[[int], Sequence[Line]] = lambda cluster: (),
    ) -> None:
        """`order` lists the leaves, where it is not to be that of the finished tree.

        `working` gives the calculation of a cluster's height.
        """
        self.working = working
        self.words = words
        self.hierarchy = words.hierarchy
        self.notes = notes
        hierarchy, n = self.hierarchy, words.hierarchy.n
        self.scale = Scale(0, (tallest or max(hierarchy.height) or 1) * 1.14)
        self.order = order or hierarchy.leaves
        self.is_growing = order is not None
        places = {leaf: place for place, leaf in enumerate(self.order)}
        x = [(places[i] + 0.5) / n for i in range(n)]
        for p, q in hierarchy.parts.values():
            x.append((x[p] + x[q]) / 2)
        self.joints: list[Point] = [
            (round(a, 5), self.scale(h)) for a, h in zip(x, hierarchy.height)
        ]
        self.leaves, self.forks = self.joints[:n], self.joints[n:]
        self.links = [self._link(c) for c in hierarchy.parts]
        short = words.names.short
        self.names = []
        if n <= MOST_LEAF_NAMES:
            self.names = [(self.leaves[i][0], short[i]) for i in self.order]
        self._unnamed = Axis(label="", ticks=[], roles="")
        self.turned = n <= 15 and sum(map(len, short)) > 4 * n
        # In the finished tree, each link spans one gap between neighbouring leaves.
        self._places = np.array([hierarchy.start[leaf] for leaf in range(n)])
        self._gaps = np.array([hierarchy.start[q] - 1 for _, q in hierarchy.parts.values()], int)
        self._alt = cache(self._described)
        self._join = cache(lambda c: f"{words.pair(*hierarchy.parts[c])} at {words.level(c)}")
        self.y = self.scale.axis(words.noun, lambda height: number(words.shown(height), 4))

    def _link(self, cluster: int) -> list[Point]:
        left, right = (self.joints[part] for part in self.hierarchy.parts[cluster])
        y = self.joints[cluster][1]
        return [left, (left[0], y), (right[0], y), right]

    @cached_property
    def _tips(self) -> tuple[list[Sentence], list[Sentence]]:
        leaves = [self.words.holds(i) for i in range(self.hierarchy.n)]
        return leaves, [self.words.formed(c) for c in self.hierarchy.parts]

    def spread(self, roles: Mapping[int, str], drawn: int) -> tuple[str, str]:
        """The role of each leaf and each link: a cluster's role covers all that is inside it."""
        n, starts, sizes = self.hierarchy.n, self.hierarchy.start, self.hierarchy.size
        leaves, gaps = bytearray(b"." * n), bytearray(b"." * n)
        for cluster in sorted(roles, reverse=True):
            if cluster < n:  # Much quicker, and a low cut leaves hundreds of these.
                leaves[starts[cluster]] = ord(roles[cluster])
            else:
                start, size = starts[cluster], sizes[cluster]
                leaves[start : start + size] = letters = roles[cluster].encode() * size
                gaps[start : start + size - 1] = letters[1:]
        return _picked(leaves, self._places), _picked(gaps, self._gaps[:drawn]).ljust(n - 1)

    def heights(self, drawn: int) -> list[Label]:
        """The heights of the first merges, each clear of their lines and of the others."""
        clusters, links = list(self.hierarchy.parts)[:drawn], self.links[:drawn]
        labels = [self._height(c) for c in clusters]
        return clear_of(labels, links, (max(2.4 * self.hierarchy.n, 12), 11), self.turned)

    def _height(self, cluster: int) -> Label:
        """A merge's height, at the middle of its bar; or else at a corner, longer leg first."""
        foot, left, right, other_foot = self.links[cluster - self.hierarchy.n]
        along = [left, right] if foot[1] <= other_foot[1] else [right, left]
        return Label(*self.joints[cluster], self.words.level(cluster), "m", "ne", along=along)

    @cached_property
    def _all_heights(self) -> list[Label]:
        return self.heights(self.hierarchy.n - 1)

    def _height_label(self, cluster: int, role: str) -> Label:
        n, sources = self.hierarchy.n, [entry_key(*self.hierarchy.parts[cluster])]
        note = self.notes.add(
            f"h{cluster}", lambda: [self.words.formed(cluster), *self.working(cluster)], sources
        )
        label = self._all_heights[cluster - n] if n <= MOST_HEIGHTS else self._height(cluster)
        return label._replace(role=role, key=note)

    def _described(self, drawn: int) -> str:
        n = self.hierarchy.n
        told = range(n, n + drawn)[-12:]
        joins = "; ".join(map(self._join, told))
        what = f"A dendrogram of {n:,} objects with {count(drawn, 'merge')} drawn"
        if drawn > len(told):
            return f"{what}, the last {len(told)} being: {joins}."
        return f"{what}: {joins}." if drawn else f"{what}."

    def plot(self, drawn: int, roles: Mapping[int, str], newest: int | None = None) -> Plot:
        """The first `drawn` merges, with the `newest` picked out."""
        n = self.hierarchy.n
        leaves, links = self.spread(roles, drawn)
        dots = layer("dot", self.leaves, leaves, "tiny" if n > MOST_LEAF_NAMES else "small")
        forks = layer("dot", self.forks, links, "unseen")
        dots["tips"], forks["tips"] = self._tips
        layers: list[Layer] = [layer("line", self.links, links, "thin" if n > 30 else "")]
        layers += [dots, forks]
        labelled = list(range(n, n + drawn)) if n <= MOST_HEIGHTS else []
        if newest:
            layers.append(layer("line", [self.links[newest - n]], "n", "bold"))
            labelled = labelled or [newest]
        heights = [self._height_label(c, "n" if c == newest else "m") for c in labelled]
        x = self._unnamed
        if self.names:
            x = Axis(label="", ticks=self.names, roles="".join([leaves[i] for i in self.order]))
        return Plot(
            kind="plot",
            title="Dendrogram",
            alt=self._alt(drawn),
            x=x,
            y=self.y,
            layers=[*layers, layer("text", heights)],
            turned=self.turned,
            turn=("Turn tree", "Swap between a vertical and a horizontal dendrogram"),
            aside=self.is_growing,
        )

    def height_of(self, cut: Sequence[int]) -> float | None:
        """The middle of the heights at which a line leaves these clusters, if any line does."""
        hierarchy = self.hierarchy
        kept = max(hierarchy.reach[c] for c in cut)
        above = [hierarchy.reach[hierarchy.parent[c]] for c in cut if c in hierarchy.parent]
        undone = min(above, default=self.scale.high)
        return None if at_most(undone, kept) else (kept + undone) / 2

    def finished(self, cut: Sequence[int] | None, height: float | None = None) -> Plot:
        """The whole tree. A cut colours its clusters, and is drawn if a level line can show it."""
        hierarchy = self.hierarchy
        plot = self.plot(hierarchy.n - 1, {c: colour(i) for i, c in enumerate(cut or ())})
        if cut and height is None:
            height = self.height_of(cut)
        if height is not None:
            y = min(self.scale(height), 1)
            plot["layers"].append(layer("line", [[(0, y), (1, y)]], ".", "dashed"))
        return plot
