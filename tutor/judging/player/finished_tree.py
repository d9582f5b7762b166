"""The view of a finished tree, with a line to cut it and a table of what the cut leaves."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from itertools import cycle

import numpy as np

from tutor.engine.arrays import Floats
from tutor.judging.player.heatmap import Heatmap
from tutor.measures.space import Space
from tutor.scene.axes import round_values
from tutor.scene.dendrogram import MOST_LEAF_NAMES, Dendrogram, leaf_roles_in
from tutor.scene.parts import Axis, Cell, Cuts, Grid, Note, Panel, Plot, Row, Swaps, grid, words
from tutor.scene.tables import heads, variable_heads
from tutor.text.calculations import Line, mean_of
from tutor.text.numbers import digits_of, number, percent
from tutor.text.sentences import COLOURS, capital, colour, count, say

CUT_BUDGET = 100_000
"""The limit on objects × cuts prepared, so a very large tree can be cut only near the top."""
MOST_ROWS = 10
ROW_HEADS = [Cell(str(i + 1), f"head {colour(i)}") for i in range(MOST_ROWS)]
MOST_MEANS = 4
TOURED = 4
"""The Next button visits the cuts into 2 clusters, 3 clusters, and so on up to this many."""
SAME_TREE = "It is the same tree: the same clusters join at the same heights."
DrawScatter = Callable[[list[int], dict[int, str], str], Plot]
"""From the clusters, their roles and each object's role, to a plot of the objects."""


def with_levels(plot: Plot, dendrogram: Dendrogram, space: Space) -> Plot:
    """Adds Minitab's similarity level. Where a merge is below 0%, it is only on request."""
    if space.is_similarity or not space.largest:
        return plot
    scale = dendrogram.scale
    is_negative = space.similarity_level(max(dendrogram.hierarchy.height)) < 0
    at_top = space.similarity_level(scale.high)
    levels = round_values(at_top if is_negative or space.dmax > space.largest else 0, 100, 6)
    ticks = [(scale(space.dmax * (1 - level / 100)), f"{number(level)}%") for level in levels]
    plot["second"] = Axis(label="similarity level", ticks=[t for t in ticks if t[0] <= 1])
    if is_negative:
        plot["on_request"] = "Similarity level"
    return plot


def _mean_note(name: str, values: Floats, mean: float) -> Note:
    if len(values) == 1:
        alone = f"This cluster has one member, so its mean is that member's value of {name}."
        return Note(lines=[say(alone)], sources=[])
    rule = say(f"Add the members' values of {name}, and divide by how many they are.")
    return Note(lines=[rule, mean_of(f"mean of {name}", values, mean)], sources=[])


class FinishedTree:
    def __init__(
        self, dendrogram: Dendrogram, space: Space, scatter: DrawScatter | None = None
    ) -> None:
        self.dendrogram, self.space, self.scatter = dendrogram, space, scatter
        self.hierarchy, self.words, self.notes = (
            dendrogram.hierarchy,
            dendrogram.words,
            dendrogram.notes,
        )
        self._cells = cache(self._cluster_cells)
        self._table = cache(self._untitled_table)  # Most cuts leave its rows as they were.
        rows = min(self.hierarchy.n, 6)
        below = {"clusters": 2.4, "map": 1.0} if scatter else {"clusters": 1.0}
        self.layout = [
            Row(30 if self.hierarchy.n > 15 else 18, {"tree": 1}),
            Row(max(1.6 * rows + 3.5, 13 if scatter else 0), below),
            Row(4, {"words": 1}),
        ]

    @cached_property
    def _uncut(self) -> Plot:
        """The whole tree with its axis of similarity levels, which every cut reuses."""
        return with_levels(
            self.dendrogram.plot(self.hierarchy.n - 1, {}), self.dendrogram, self.space
        )

    @cached_property
    def _heatmap(self) -> Heatmap:
        return Heatmap(self.dendrogram, self.space)

    def heatmap(
        self, clusters: list[int] | None, height: float | None, matrix: bool = False
    ) -> Plot:
        """The heat map as it is printed, with the line of a cut if a line can show it."""
        if clusters and height is None:
            height = self.dendrogram.height_of(clusters)
        heatmap = Heatmap(self.dendrogram, self.space, True) if matrix else self._heatmap
        return heatmap.plot(clusters or (), height)

    def uncut(self, lines: Sequence[Line], when: str = "") -> dict[str, Panel]:
        """The panels before any cut. `when` starts the table's title, if this is not the last
        step.
        """
        panels = self._panels(self.hierarchy.clusters(self.hierarchy.n - 1), {}, lines)
        panels["clusters"]["title"] = when + panels["clusters"]["title"]
        return panels

    def _panels(
        self, clusters: list[int], roles: dict[int, str], lines: Sequence[Line]
    ) -> dict[str, Panel]:
        merges = self.hierarchy.n - 1
        tree: Plot = {**self._uncut, **self.dendrogram.plot(merges, roles)}
        panels: dict[str, Panel] = {
            "tree": tree,
            "clusters": self.table(clusters),
            "words": words(lines),
        }
        if self.hierarchy.n <= MOST_LEAF_NAMES:
            panels["heatmap"] = self._heatmap.closing(list(roles))
        if self.scatter:
            panels["map"] = self.scatter(clusters, roles, leaf_roles_in(tree))
        return panels

    def _cluster_cells(self, cluster: int) -> list[Cell]:
        """Its size, its means in the data's own units, and its members."""
        members, names = self.hierarchy.members(cluster), self.words.names
        everyone = self.notes.add(
            f"all{cluster}",
            lambda: [say(f"It holds {count(len(members), 'object')}: {names.roll(members, 500)}.")],
        )
        cells = [Cell(f"{len(members):,}", "", everyone)]
        if self.space.variables:
            table = self.space.variables.table
            columns = table.values[:, :MOST_MEANS].take(members, axis=0).T.copy()
            totals, largest = columns.sum(axis=1).tolist(), np.abs(columns).max(axis=1).tolist()
            for j, (name, values) in enumerate(zip(table.variables, columns)):
                mean = totals[j] / len(members)
                if abs(mean) < 1e-14 * largest[j]:  # On paper they cancel.
                    mean = 0.0
                key = f"mean{cluster}:{j}"
                self.notes[key] = partial(_mean_note, name, values, mean)
                cells.append(Cell(number(mean), "", key))
        return [*cells, Cell(names.brief(members, 26), "left", everyone)]

    def table(self, clusters: list[int]) -> Grid:
        title = count(len(clusters), "cluster")
        if self.space.variables:
            title += ", with the means"
        if len(clusters) > MOST_ROWS:
            title += f": the first {MOST_ROWS}"
        return {**self._table(*clusters[:MOST_ROWS]), "title": title}

    def _untitled_table(self, *clusters: int) -> Grid:
        rows = [[head, *self._cells(cluster)] for head, cluster in zip(ROW_HEADS, clusters)]
        return grid("", self._columns, rows)

    @cached_property
    def _columns(self) -> list[Cell]:
        variables = self.space.variables
        means = variable_heads(variables)[:MOST_MEANS] if variables else []
        return [*heads("cluster", "size"), *means, *heads("members")]

    def reading(self, height: float, k: int) -> str:
        """The caption of a cut, such as "Distance 5, similarity level 50%: 2 clusters"."""
        level = f"{capital(self.words.noun)} {digits_of(self.words.shown(height))}"
        if not self.space.is_similarity:
            percentage = self.space.similarity_level(height)
            if percentage >= 0:
                level += f", similarity level {percent(percentage)}"
        return f"{level}: {count(k, 'cluster')}"

    def view(self, clusters: list[int]) -> dict[str, Panel]:
        inversion = "It also undoes an inversion that rests on a join above the line."
        caption = say(
            "Each branch below the line is a cluster. "
            f"This cut gives {count(len(clusters), 'cluster')}.",
            inversion if self.hierarchy.has_inversions else "",
        )
        return self._panels(clusters, dict(zip(clusters, cycle(COLOURS))), [caption])

    def _swaps(self) -> Swaps | None:
        if self.hierarchy.n > MOST_LEAF_NAMES:
            return None
        name, members = self.words.names.cluster, self.hierarchy.members
        forks = [
            (p, q, f"Swap {name(members(p))} and {name(members(q))}")
            for p, q in self.hierarchy.parts.values()
        ]
        return Swaps(forks=forks, hint="Click a join to swap its branches.", sentence=SAME_TREE)

    def cuts(self) -> Cuts:
        n, scale = self.hierarchy.n, self.dendrogram.scale
        reach, most = sorted(self.hierarchy.reach[n:].tolist()), CUT_BUDGET // n
        lowest = reach[-most] if len(reach) >= most else 0
        heights = sorted({h for h in (*round_values(0, scale.high, 100), *reach) if h >= lowest})
        places: dict[int, int] = {}
        stops: list[tuple[float, str, int]] = []
        cuts: list[list[int]] = []
        for height, k in zip(heights, self.hierarchy.counts(heights)):
            if k not in places:
                places[k] = len(cuts)
                cuts.append(self.hierarchy.cut(height))
            reading = self.reading(height, k)
            if stops and stops[-1][1] == reading:
                stops.pop()
            stops.append((scale(height), reading, places[k]))

        for clusters in cuts:  # The tables are made sooner together; see `Story.prepare`.
            self.table(clusters)

        def middle_stop(view: int) -> int:
            view_stops = [i for i, stop in enumerate(stops) if stop[2] == view]
            return view_stops[len(view_stops) // 2]

        return Cuts(
            slot="tree",
            label="Cut the tree",
            hint="drag to cut",
            unset="not cut yet",
            stops=stops,
            views=list(map(self.view, cuts)),
            swaps=self._swaps(),
            tour=[middle_stop(places[k]) for k in range(2, min(TOURED, n - 1) + 1) if k in places],
        )
