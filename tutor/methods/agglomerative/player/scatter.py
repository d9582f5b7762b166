"""The scatter plot of a hierarchical run: the clusters, and what the linkage measures."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product

import numpy as np

from tutor.measures.measure import PairPlot
from tutor.methods.agglomerative.player.words import HierarchicalWords
from tutor.scene.parts import Layer, Panel, Plot, Point, layer
from tutor.scene.plane import outline
from tutor.text.sentences import count

MOST_LINES = 60


class ClusterScatter:
    def __init__(self, words: HierarchicalWords) -> None:
        self.words = words
        self.hierarchy = words.hierarchy
        self.linkage = words.linkage
        self.plane = words.space.plane(1.1 if len(words.recording) <= 15 else 1.35)

    @cached_property
    def _outlines(self) -> list[list[Point]]:
        outlines = [[point] for point in self.plane.points]
        for p, q in self.hierarchy.parts.values():
            outlines.append(outline(outlines[p] + outlines[q]))
        return outlines[self.hierarchy.n :]

    @cached_property
    def _centres(self) -> list[Point]:
        centres = list(self.plane.points)
        for p, q in self.hierarchy.parts.values():
            sizes = self.hierarchy.size[p], self.hierarchy.size[q]
            sizes = (1, 1) if self.linkage.counts_sizes_of == "none" else sizes
            x, y = np.average([centres[p], centres[q]], axis=0, weights=sizes).round(5).tolist()
            centres.append((x, y))
        return centres

    def measured(self, a: int, b: int) -> list[Layer]:
        """Lines between the points that the linkage looks at for these two clusters."""
        hierarchy, points = self.hierarchy, self.plane.points
        pairs = hierarchy.size[a] * hierarchy.size[b]
        if pairs == 1:
            return [layer("line", [[points[a], points[b]]], ".", "dashed")]
        if self.linkage.looks_at == "centres":
            if not self.words.space.has_centres:
                return []
            ends = [self._centres[a], self._centres[b]]
            return [layer("line", [ends], ".", "dashed"), layer("dot", ends, ".", "cross")]
        if self.linkage.looks_at == "one pair":
            return [
                layer("line", [[points[i] for i in self.words.deciding_pair(a, b)]], ".", "dashed")
            ]
        if pairs > MOST_LINES:
            return []
        lines = [
            [points[i], points[j]] for i, j in product(hierarchy.members(a), hierarchy.members(b))
        ]
        return [layer("line", lines, "m", "thin")]

    def _new_centre(self, roles: Mapping[int, str]) -> list[Layer]:
        if self.linkage.looks_at != "centres" or not self.words.space.has_centres:
            return []
        return [layer("dot", [self._centres[c]], "n", "cross") for c in roles if roles[c] == "n"]

    def plot(
        self,
        clusters: list[int],
        roles: Mapping[int, str],
        dots: str,
        pair: tuple[int, int] | None = None,
    ) -> Plot:
        n = self.hierarchy.n
        blobs = [" "] * (n - 1)
        for c in clusters:
            if c >= n:
                blobs[c - n] = roles.get(c, "m")
        lines = self.measured(*pair) if pair else []
        title = "The objects"
        alt = f"A scatter plot of {n:,} objects in {count(len(clusters), 'cluster')}."
        if pair and lines:
            lone = max(pair) < n
            title = f"Measured between {'the two objects' if lone else self.linkage.caption}"
            alt += f" {title} of {self.words.pair(*pair)}." if not lone else f" {title}."
        layers = [
            layer("area", self._outlines, "".join(blobs), "blob" if n <= 40 else "blob-small"),
            self.plane.dots(dots),
            *self.plane.names(self.words.names.short, dots),
            *lines,
            *self._new_centre(roles),
        ]
        for line in lines:
            line["example"] = True
        return self.plane.plot(title, alt, layers)


class PairPicture:
    """In place of the scatter plot, where the measure has a picture of its own, such as arrows."""

    def __init__(self, words: HierarchicalWords, picture: PairPlot) -> None:
        self.words = words
        self.hierarchy = words.hierarchy
        self.picture = picture

    def _of(self, a: int, b: int) -> Plot:
        """Of the members that decide, or else of the first of each cluster."""
        hierarchy, decides = self.hierarchy, self.words.linkage.looks_at == "one pair"
        i, j = (
            self.words.deciding_pair(a, b) if decides else (hierarchy.first[a], hierarchy.first[b])
        )
        plot = self.picture.of(self.words.measure.pair(i, j))
        if not decides and max(a, b) >= hierarchy.n:
            plot["title"] = "Just one pair of their members"
        return plot

    def measured(self, a: int, b: int) -> list[Layer]:
        return self._of(a, b)["layers"]

    def plot(self, pair: tuple[int, int]) -> Plot:
        plot = self._of(*pair)
        for part in plot["layers"]:
            part["example"] = True
        return plot


def objects_plot(words: HierarchicalWords) -> ClusterScatter | PairPicture | None:
    picture = words.space.measure.picture
    if words.space.variables is None:
        return None
    return PairPicture(words, picture) if isinstance(picture, PairPlot) else ClusterScatter(words)


def without_crosses(panel: Panel) -> Panel:
    """A scatter plot without the marks of its centroids."""
    assert panel["kind"] == "plot"
    return {**panel, "layers": [part for part in panel["layers"] if part["style"] != "cross"]}
