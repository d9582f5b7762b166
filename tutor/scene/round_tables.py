"""The tables of a k-means step: the distances to the centroids, and the centroids."""

from functools import cached_property

import numpy as np

from tutor.exercises.views import datum_key
from tutor.narration.measures import the_rest
from tutor.narration.numbers import number
from tutor.narration.rounds import MeansWords
from tutor.narration.text import colour
from tutor.scene.parts import (
    Cell,
    Grid,
    Note,
    grid,
    layer,
)
from tutor.scene.plane import Plane
from tutor.scene.story import Notes, variable_heads, window

MOST_ROWS = 30
SAMPLE_ROWS = 10
MOST_COLUMNS = 6


class MeansTables:
    def __init__(self, words: MeansWords, plane: Plane, notes: Notes) -> None:
        self.words, self.run, self.plane, self.notes = words, words.run, plane, notes

    def distance_key(self, step: int, i: int, c: int) -> str:
        version, size = self.run.versions[step], len(self.words.variables)
        name, columns = f"d{version}:{i}:{c}", range(min(size, MOST_COLUMNS))

        def note() -> Note:
            rule = "The straight-line distance: square each gap, add, and take the root."
            lines = [rule] * (size > 1) + [self.words.distance(version, i, c), *the_rest(size)]
            ends = [self.plane.points[i], self.plane.place(self.run.centroids(version))[c]]
            sources = [datum_key(i, j) for j in columns] + [f"m{version}:{c}:{j}" for j in columns]
            return Note(
                lines=lines, sources=sources, draw=[layer("line", [ends], colour(c), "dashed")]
            )

        self.notes.setdefault(name, note)
        return name

    def coordinate(self, step: int, c: int, j: int) -> Cell:
        version = self.run.versions[step]
        labels = self.run.states[version].labels
        members = [] if labels is None else np.flatnonzero(labels == c)[:MOST_ROWS].tolist()
        sources = (
            [datum_key(i, j) for i in members]
            if self.run.states[version].action != "refill"
            else []
        )
        note = self.notes.add(
            f"m{version}:{c}:{j}", lambda: self.words.coordinate(version, c, j), sources
        )
        return Cell(number(self.run.centroids(step)[c, j]), f"{colour(c)} tint", note)

    def _rows(self, step: int) -> tuple[list[int], str]:
        """The objects that the table shows, and what it should say about that."""
        run, n = self.run, len(self.run.labels)
        subject = run.states[step].subject
        if n <= (MOST_ROWS if run.update == "batch" and run.k <= 10 else 12):
            return list(range(n)), ""
        if subject is not None:
            rows = list(window(n, SAMPLE_ROWS, subject))
            return rows, f": objects {rows[0] + 1} to {rows[-1] + 1} of {n:,}"
        moved = run.moved(step)
        spaced = np.linspace(0, n - 1, SAMPLE_ROWS).astype(int).tolist()
        rows = list(dict.fromkeys(moved[:SAMPLE_ROWS] + spaced))[:SAMPLE_ROWS]
        return rows, f": {len(rows)} of {n:,} objects" + ", movers first" * bool(moved)

    def distances(self, step: int) -> Grid:
        run, state, names = self.run, self.run.states[step], self.words.names.short
        judged = state.action in ("assign", "visit")
        source = step - 1 if judged else step
        objects, remark = self._rows(step)
        moved, ties = set(run.moved(step)), run.ties(step)
        heads = variable_heads(run.variables, 3) if len(run.variables.names) <= 3 else []
        rows = []
        for i in objects:
            [squared] = run.points.squared_distances(run.states[source].centroids, slice(i, i + 1))
            roles = [""] * run.k
            if judged and state.subject in (None, i):
                for c in ties.get(i, ()):
                    roles[c] = "tie"
                own = int(run.assignment(step)[i])
                roles[own] = f"{colour(own)} tint least"
            rows.append(
                [
                    Cell(names[i], "head" + " tint" * (i in moved or i == state.subject)),
                    *(self.notes.datum(run.variables, names[i], i, j) for j in range(len(heads))),
                    *(
                        Cell(number(d), role, self.distance_key(source, i, c))
                        for c, (d, role) in enumerate(zip(np.sqrt(squared), roles))
                    ),
                    self._membership(step, i, i in moved),
                ]
            )
        targets = [Cell(f"to {c + 1}", f"head {colour(c)}") for c in range(run.k)]
        which = (
            "old "
            if state.action == "visit" and moved
            else "new "
            if state.action == "move"
            else ""
        )
        columns = [Cell(""), *heads, *targets, Cell("cluster", "head")]
        table = grid(f"Distances to the {which}centroids{remark}", columns, rows, even=not heads)
        for j, least in enumerate([self._number_width] * run.k + [4.6], len(heads) + 1):
            table["widths"][j] = max(table["widths"][j], least)  # So that columns hold still.
        table["size"] = (sum(table["widths"]), table["size"][1])
        return table

    @cached_property
    def _number_width(self) -> float:
        largest = float(np.sqrt(self.run.squared(0).max()))
        return 0.7 + 0.66 * max(len(number(largest * 1.00137)), 5)

    def _membership(self, step: int, i: int, moved: bool) -> Cell:
        if self.run.states[step].labels is None:
            return Cell("–", "quiet")
        own = int(self.run.assignment(step)[i])
        change = f"{self.run.assignment(step - 1)[i] + 1} → " if moved else ""
        note = self.notes.add(
            f"in{i}:{change}{own}", lambda: [self.words.membership(step, i, moved)]
        )
        return Cell(f"{change}{own + 1}", f"{colour(own)} strong", note)

    def centroids(self, step: int) -> Grid:
        heads = variable_heads(self.run.variables, MOST_COLUMNS)
        ids = [Cell(str(c + 1), f"head {colour(c)}") for c in range(self.run.k)]
        cells = [
            [self.coordinate(step, c, j) for j in range(len(heads))] for c in range(self.run.k)
        ]
        size = len(self.run.variables.names)
        title = "Centroids" + f" ({len(heads)} of {size} variables)" * (len(heads) < size)
        if len(heads) > self.run.k:  # The longer side runs down the page.
            return grid(
                title, [Cell(""), *ids], [[h, *row] for h, row in zip(heads, zip(*cells))], True
            )
        return grid(title, [Cell(""), *heads], [[i, *row] for i, row in zip(ids, cells)], True)
