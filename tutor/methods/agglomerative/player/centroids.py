"""Ward's and centroid linkage as exams work them: from the centroids, with no update formula."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations
from math import comb

import numpy as np

from tutor.data.variables import Variables
from tutor.engine.arrays import Floats
from tutor.measures.differences import EUCLIDEAN, SQEUCLIDEAN
from tutor.measures.measure import Pair
from tutor.methods.agglomerative.player.matrices import cluster_head
from tutor.methods.agglomerative.player.words import HierarchicalWords
from tutor.methods.agglomerative.recording import HierarchicalRecording
from tutor.scene.parts import Cell, Grid, Note, grid
from tutor.scene.story import Notes
from tutor.scene.tables import MOST_VARIABLES, heads, variable_heads
from tutor.text.calculations import Calculation, Line, Show, Term, mean_of, without_residue, worked
from tutor.text.names import shortened
from tutor.text.numbers import number
from tutor.text.sentences import Sentence, bold, listed, mark, paragraphs, say

MOST_OBJECTS = 60
MOST_ROWS = 10
ClusterPair = tuple[int, int]


def has_centroids(recording: HierarchicalRecording) -> bool:
    """Is this a run that an exam would work from the centroids of its table?"""
    by_means = (
        recording.linkage.looks_at == "centres" and recording.linkage.counts_sizes_of != "none"
    )
    on_table = recording.space.variables is not None and recording.space.measure in (
        EUCLIDEAN,
        SQEUCLIDEAN,
    )
    return by_means and on_table and len(recording) <= MOST_OBJECTS


def centroid_key(cluster: int, j: int) -> str:
    return f"centroid{cluster}:{j}"


def apart_key(a: int, b: int) -> str:
    return f"apart{max(a, b)}:{min(a, b)}"


def rise_key(a: int, b: int) -> str:
    return f"rise{max(a, b)}:{min(a, b)}"


class CentroidWorking:
    """The words, calculations and tables of a run that is worked from its centroids."""

    def __init__(self, words: HierarchicalWords, notes: Notes) -> None:
        assert words.space.variables
        self.words = words
        self.hierarchy = words.hierarchy
        self.space = words.space
        self.notes = notes
        self.variables: Variables = words.space.variables
        self.by_sse = words.linkage.measures_sse
        self.measure = SQEUCLIDEAN if self.by_sse else words.space.measure
        self.variable_names = shortened(self.variables.names)
        self.columns = variable_heads(self.variables)
        self.centroid, self.candidates = cache(self._centroid), cache(self._candidates)
        # Cached, because one frame shows mostly the same rows and tables as the next.
        self._head = cache(partial(cluster_head, words, notes))
        self._row = cache(self._coordinate_cells)
        self.coordinates = cache(self._coordinates)
        self.merges, self.table = cache(self._merges), cache(self._table)

    def prepare(self, merges: Sequence[int]) -> None:
        """See `Story.prepare`."""
        for step in merges:
            self.coordinates(step)
        for step in merges:
            self.merges(step)
            self.merges(step, judged=False)
        for step in merges:
            p, q = self.hierarchy.merged(step)
            self.table(step - 1)
            self.table(step - 1, (p, "p"), (q, "q"))
            self.table(step, (self.hierarchy.made(step), "n"))

    def _centroid(self, cluster: int) -> Floats:
        values = self.variables.values[self.hierarchy.members(cluster)]
        means = values.mean(axis=0)
        return np.where(np.abs(means) < 1e-14 * np.abs(values).max(axis=0), 0, means)

    def _candidates(self, step: int) -> list[ClusterPair]:
        """The merges to choose from, the best first; of too many, the best few."""
        merged = self.hierarchy.merged(step)
        if len(clusters := self.words.clusters(step - 1)) <= 5:
            pairs = sorted(
                combinations(clusters, 2), key=lambda pair: self.hierarchy.distance(*pair)
            )
        else:
            pairs = self.words.closest(step)
        return [merged, *(pair for pair in pairs if pair != merged)][: len(pairs)]

    def rise(self, a: int, b: int) -> float:
        return self.space.sse_rise(self.hierarchy.distance(a, b))

    def apart(self, a: int, b: int) -> float:
        """The distance between two centroids; its square, where `measure` is squared."""
        if not self.by_sse:
            return self.hierarchy.distance(a, b)
        n_a, n_b = self.hierarchy.size[a], self.hierarchy.size[b]
        return self.rise(a, b) * (n_a + n_b) / (n_a * n_b)

    # Calculations

    def coordinate(self, cluster: int, j: int) -> Calculation:
        values = self.variables.values[self.hierarchy.members(cluster), j]
        name = f"{self.variable_names[j]} of {mark(self.words.name(cluster), 'n')}"
        return mean_of(name, values, self.centroid(cluster)[j])

    def distance(self, a: int, b: int) -> list[Line]:
        labels = self.words.name(a), self.words.name(b)
        name = f"{'d²' if self.measure.is_squared else 'd'}({self.words.names.comma.join(labels)})"
        if self.by_sse:
            name = "centroid distance²"
        x, apart = self.centroid(a), self.apart(a, b)
        data = self.variables.values[[*self.hierarchy.members(a), *self.hierarchy.members(b)]]
        y = without_residue(self.centroid(b), x, data) if apart else x
        return self.measure.working(Pair(name, labels, x, y, apart, self.variables))

    def rise_in_sse(self, a: int, b: int) -> Calculation:
        n_a, n_b = self.hierarchy.size[a], self.hierarchy.size[b]
        return worked(
            "ΔSSE",
            self.rise(a, b),
            lambda show: [
                show(n_a, "p")
                * show(n_b, "q")
                / (show(n_a, "p") + show(n_b, "q"))
                * show(self.apart(a, b))
            ],
        )

    def deciding(self, a: int, b: int) -> Calculation:
        """The calculation by which a merge is judged."""
        working = self.rise_in_sse(a, b) if self.by_sse else self.distance(a, b)[0]
        assert isinstance(working, Calculation)
        return working

    def deciding_key(self, a: int, b: int) -> str:
        return rise_key(a, b) if self.by_sse else apart_key(a, b)

    def height(self, step: int) -> list[Calculation]:
        """From the rise in SSE to the height in the dendrogram."""
        if not self.by_sse:
            return []
        rise, squared = self.rise(*self.hierarchy.merged(step)), self.space.squared

        def stages(show: Show) -> list[Term]:
            twice = show(2) * show(rise)
            return [twice if squared else twice.root]

        return [worked("height", self.hierarchy.height[self.hierarchy.made(step)], stages)]

    def height_working(self, cluster: int) -> list[Line]:
        """From the two centroids to this cluster's height."""
        a, b = self.hierarchy.parts[cluster]
        rise = [self.rise_in_sse(a, b)] if self.by_sse else []
        return [*self.distance(a, b), *rise, *self.height(self.hierarchy.step_of(cluster))]

    # Words

    @property
    def rule(self) -> Sentence:
        if self.by_sse:
            return say("Try every merge, and make the one that raises the SSE least.")
        return say("Merge the two clusters whose centroids are closest.")

    def start(self) -> list[Sentence]:
        sse = (
            "The SSE is the sum of squared distances from each object to its cluster's centroid. "
            "It is 0 at the start, and no merge can lower it."
        )
        return paragraphs(
            f"Each of the {self.hierarchy.n} objects starts as a cluster of its own. "
            "A cluster's centroid is the point at its means, "
            "so a single object is its own centroid.",
            say(sse if self.by_sse else "", self.rule),
        )

    def found(self, step: int) -> Sentence:
        (p, q, _), pair = self.words.coloured_names(step), self.hierarchy.merged(step)
        if self.by_sse:
            return say(
                f"Merging {p} with {q} raises the SSE least: by {bold(number(self.rise(*pair)))}."
            )
        return say(f"The centroids of {p} and {q} are closest: {bold(number(self.apart(*pair)))}.")

    def find(self, step: int) -> list[Sentence]:
        how = (
            "For each merge, multiply the two sizes and divide by their total. "
            "Then multiply by the squared distance between the two centroids."
        )
        return paragraphs(
            say(self.rule, how if self.by_sse else ""), self.found(step), self.words.tie(step)
        )

    def join(self, step: int) -> list[Sentence]:
        return paragraphs(
            say(self.words.merging(step), self.words.height_rule), self.words.inversion(step)
        )

    def new_centroid(self, step: int) -> Sentence:
        return say(
            f"The centroid of {self.words.coloured_names(step)[2]} is the mean of its objects."
        )

    def _coordinates(self, step: int) -> list[tuple[str, Calculation]]:
        new, size = self.hierarchy.made(step), min(len(self.variable_names), MOST_VARIABLES)
        return [(centroid_key(new, j), self.coordinate(new, j)) for j in range(size)]

    def explain(self, step: int) -> list[Line]:
        if step == 0:
            return list(self.start())
        lines: list[Line] = [self.rule]
        for a, b in self.candidates(step):
            lines += [say(f"Try {self.words.pair_as_in_tables(a, b)}."), *self.distance(a, b)]
            lines += [self.rise_in_sse(a, b)] if self.by_sse else []
        shown, every = len(self.candidates(step)), comb(self.hierarchy.n - step + 1, 2)
        if shown < every:
            lines.append(say(f"These are the best {shown} of the {every:,} merges."))
        lines += [*self.find(step)[1:], *self.join(step), *self.height(step)]
        return [
            *lines,
            self.new_centroid(step),
            *(working for _, working in self.coordinates(step)),
        ]

    # Tables

    def _coordinate_cells(self, cluster: int, role: str) -> list[Cell]:
        if role:
            return [Cell(text, f"{role} tint", key) for text, _, key in self._row(cluster, "")]
        cells = []
        for j, mean in enumerate(self.centroid(cluster)[: len(self.columns)].tolist()):
            self.notes[centroid_key(cluster, j)] = partial(self._coordinate_note, cluster, j)
            cells.append(Cell(number(mean), "", centroid_key(cluster, j)))
        return cells

    def _coordinate_note(self, cluster: int, j: int) -> Note:
        members, name = self.hierarchy.members(cluster), self.words.name(cluster)
        if len(members) == 1:
            alone = say(f"{name} is a single object, so it is its own centroid.")
            return Note(lines=[alone, *self.variables.explain(name, cluster, j)], sources=[])
        whose = listed(self.words.names.short[i] for i in members)
        return Note(
            lines=[say(f"This is the mean of {whose}."), self.coordinate(cluster, j)],
            sources=[centroid_key(i, j) for i in members],
        )

    def _table(self, step: int, *marked: tuple[int, str]) -> Grid:
        """The centroids after this many merges; if there are too many, those of the next merges.

        Each of the `marked` is a cluster and its role.
        """
        clusters, roles, title = self.words.clusters(step), dict(marked), "The centroids"
        if len(clusters) > MOST_ROWS:
            next_step = min(step + 1, self.hierarchy.n - 1)
            soon = (c for pair in self.candidates(next_step) for c in pair)
            shown = list(dict.fromkeys([*roles, *soon]))[:MOST_ROWS]
            title = f"{len(shown)} of the {len(clusters)} centroids"
            clusters = [c for c in clusters if c in shown]
        rows = [
            [
                self._head(c, roles.get(c, "")),
                Cell(str(self.hierarchy.size[c]), "quiet", f"c{c}"),
                *self._row(c, roles.get(c, "")),
            ]
            for c in clusters
        ]
        return grid(title, [Cell(""), *heads("size"), *self.columns], rows)

    def members(self, step: int) -> Grid | None:
        """The objects of the cluster that this step makes, over its centroid; None if too many."""
        new = self.hierarchy.made(step)
        if self.hierarchy.size[new] > MOST_ROWS:
            return None
        rows = [[self._head(i), *self._row(i, "")] for i in self.hierarchy.members(new)]
        rows.append([self._head(new, "n"), *self._row(new, "n")])
        return grid("The objects, and their centroid", [Cell(""), *self.columns], rows)

    def _note(self, key: str, a: int, b: int, by_sse: bool) -> str:
        def note() -> Note:
            if by_sse:
                rule = say(
                    "Multiply the sizes, divide by their total, "
                    "and multiply by the centroid distance²."
                )
                return Note(lines=[rule, self.rise_in_sse(a, b)], sources=[apart_key(a, b)])
            columns = range(min(len(self.variable_names), MOST_VARIABLES))
            rule = say(
                f"This is the {self.measure.title} between "
                f"the centroids of {self.words.both(a, b)}."
            )
            sources = [centroid_key(c, j) for c in (a, b) for j in columns]
            return Note(lines=[rule, *self.distance(a, b)], sources=sources)

        self.notes.setdefault(key, note)
        return key

    def _sizes(self, a: int, b: int) -> Cell:
        note = self.notes.add(f"sizes{a}:{b}", lambda: [self.words.holds(a), self.words.holds(b)])
        return Cell(f"{self.hierarchy.size[a]}, {self.hierarchy.size[b]}", "", note)

    def _merges(self, step: int, judged: bool = True) -> Grid:
        """The candidates. Until `judged` they are unmarked and unsorted, to hide the answer."""
        pairs, tied = self.candidates(step), self.words.ties(step)[1]
        if not judged:
            pairs = sorted(pairs, key=lambda pair: [self.hierarchy.first[c] for c in pair])
        rows = []
        for a, b in pairs:
            is_best = judged and (a, b) == self.hierarchy.merged(step)
            if is_best:
                role = "n tint least"
            elif judged and [a, b] in tied:
                role = "tie"
            else:
                role = ""
            row = [self._head(a, "p" if is_best else ""), self._head(b, "q" if is_best else "")]
            apart = Cell(number(self.apart(a, b)), "", self._note(apart_key(a, b), a, b, False))
            if self.by_sse:
                row += [self._sizes(a, b), apart]
                row.append(
                    Cell(number(self.rise(a, b)), role, self._note(rise_key(a, b), a, b, True))
                )
            else:
                row.append(apart._replace(role=role))
            rows.append(row)
        columns = ["sizes", "distance²", "ΔSSE"] if self.by_sse else [self.words.noun]
        every = len(self.words.clusters(step - 1)) <= 5
        title = "Every merge, by its centroids" if every else "The best merges, by their centroids"
        return grid(title, heads("merge", "with", *columns), rows)
