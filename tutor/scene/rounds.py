"""The frames of a k-means run."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from tutor.model.means import Means
from tutor.narration import rounds
from tutor.narration.measures import the_rest
from tutor.narration.numbers import number
from tutor.narration.rounds import MeansWords
from tutor.narration.text import colour, count, listed, plain
from tutor.scene.axes import Scale
from tutor.scene.parts import (
    Axis,
    Cell,
    Frame,
    Grid,
    Label,
    Layer,
    Note,
    Panel,
    Plot,
    Question,
    Row,
    grid,
    layer,
    words,
)
from tutor.scene.plane import Plane
from tutor.scene.story import Notes, Story, variable_heads, window

MOST_ROWS = 30
SAMPLE_ROWS = 10
MOST_COLUMNS = 6
MOST_SPOKES = 200


class MeansStory(Story):
    def __init__(self, run: Means) -> None:
        self.run, self.words = run, MeansWords(run)
        self.title, self.summary, self.steps = self.words.title, self.words.summary, len(run)
        self.beats, self.algorithm = rounds.BEATS[run.update], rounds.ALGORITHM[run.update]
        self.notes = {"": Notes()}
        self.plane = Plane(run.variables, 1.45, also=run.centroids(0))
        self.layout = [
            Row(22, {"map": 1, "table": 1.1}),
            Row(14, {"words": 2.1, "centroids": self._centroids_share(), "sse": 1}),
        ]
        self.version = [0]
        """For each step, the step at which its centroids last changed."""
        for step, (before, now) in enumerate(zip(run.states, run.states[1:]), 1):
            self.version.append(self.version[-1] if now.centroids is before.centroids else step)

    def _centroids_share(self) -> float:
        columns = min(len(self.words.variables), MOST_COLUMNS, self.run.k)
        return 0.95 if columns <= 2 else min(0.4 * columns, 2)

    def playable(self, around: int | None = None) -> Sequence[int]:
        cost = min(len(self.run.labels), 5_000) + 300 * self.run.k
        return window(self.steps, max(min(1_500_000 // cost, 1_000), 20), around)

    def frame(self, step: int, beat: int) -> Frame:
        run, action = self.run, self.run.states[step].action
        lit, line = ([], 0) if action == "start" else ([0], 1)
        if action in ("move", "refill"):
            lit, line = [1], 2
        if action == "visit" and run.moved(step):
            lit, line = [0, 1], 2
        if run.update == "online" and action != "visit":
            lit, line = [], 0
        if step == self.steps - 1:
            lit, line = [0, 2], 3
        makers: dict[str, Callable[[int], Panel]] = {
            "map": self._map,
            "table": self._table,
            "centroids": self._centroids,
            "sse": self._curve,
            "words": self._words,
        }
        return Frame(
            step=step,
            beat=0,
            label=self.words.label(step),
            lit=lit,
            line=line,
            panels={slot: make(step) for slot, make in makers.items() if slot in self.slots},
            questions=[Question(self.words.ask(step))] if step else [],
        )

    def explain(self, step: int) -> list[str]:
        return self.words.explain(step)

    def _words(self, step: int) -> Panel:
        if self.brief:
            return words(MeansWords(self.run, brief=True).tell(step))
        if means := self.words.means(step, 24):
            sums = [
                (self._coordinate(step, c, j).key, self.words.mean(step, c, j)) for c, j in means
            ]
        else:
            sums = [
                (self._distance_key(step - 1, i, c), self.words.distance(step - 1, i, c))
                for i, c in self.words.measured(step, 1)[:10]
            ]
        return words(self.words.tell(step), sums)

    # Tables

    def _distance_key(self, step: int, i: int, c: int) -> str:
        version, size = self.version[step], len(self.words.variables)
        name, columns = f"d{version}:{i}:{c}", range(min(size, MOST_COLUMNS))

        def note() -> Note:
            rule = "The straight-line distance: square each gap, add, and take the root."
            lines = [rule] * (size > 1) + [self.words.distance(version, i, c), *the_rest(size)]
            ends = [self.plane.points[i], self.plane.place(self.run.centroids(version))[c]]
            sources = [f"x{i}:{j}" for j in columns] + [f"m{version}:{c}:{j}" for j in columns]
            return Note(
                lines=lines, sources=sources, draw=[layer("line", [ends], colour(c), "dashed")]
            )

        self.notes[""].setdefault(name, note)
        return name

    def _coordinate(self, step: int, c: int, j: int) -> Cell:
        version = self.version[step]
        labels = self.run.states[version].labels
        members = [] if labels is None else np.flatnonzero(labels == c)[:MOST_ROWS].tolist()
        sources = (
            [f"x{i}:{j}" for i in members] if self.run.states[version].action != "refill" else []
        )
        note = self.notes[""].add(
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

    def _table(self, step: int) -> Grid:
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
                    *(
                        self.notes[""].datum(run.variables, names[i], i, j)
                        for j in range(len(heads))
                    ),
                    *(
                        Cell(number(d), role, self._distance_key(source, i, c))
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
        note = self.notes[""].add(
            f"in{i}:{change}{own}", lambda: [self.words.membership(step, i, moved)]
        )
        return Cell(f"{change}{own + 1}", f"{colour(own)} strong", note)

    def _centroids(self, step: int) -> Grid:
        heads = variable_heads(self.run.variables, MOST_COLUMNS)
        ids = [Cell(str(c + 1), f"head {colour(c)}") for c in range(self.run.k)]
        cells = [
            [self._coordinate(step, c, j) for j in range(len(heads))] for c in range(self.run.k)
        ]
        size = len(self.run.variables.names)
        title = "Centroids" + f" ({len(heads)} of {size} variables)" * (len(heads) < size)
        if len(heads) > self.run.k:  # The longer side runs down the page.
            return grid(
                title, [Cell(""), *ids], [[h, *row] for h, row in zip(heads, zip(*cells))], True
            )
        return grid(title, [Cell(""), *heads], [[i, *row] for i, row in zip(ids, cells)], True)

    # Plots

    def _map(self, step: int) -> Plot:
        run, plane, state = self.run, self.plane, self.run.states[step]
        n, colours = len(run.labels), "".join(map(colour, range(run.k)))
        centres = plane.place(run.centroids(step))
        history = [
            plane.place(run.centroids(v)) for v in sorted(set(self.version[: step + 1]))[-30:]
        ]
        dots = (
            "m" * n
            if state.labels is None
            else (state.labels % 10 + ord("0")).astype(np.uint8).tobytes().decode()
        )
        regions = plane.regions(run.centroids(step)) if plane.size <= 2 else []
        spokes: Layer = layer("line", [])
        if state.labels is not None and n <= MOST_SPOKES:
            spokes = layer(
                "line", [[p, centres[c]] for p, c in zip(plane.points, state.labels)], dots, "faint"
            )
        ringed = run.moved(step)[:300] if state.subject is None else [state.subject]
        pins = [
            Label(
                *at,
                str(c + 1),
                colour(c),
                "",
                self.notes[""].add(
                    f"c{self.version[step]}:{c}", partial(self.words.position, step, c)
                ),
            )
            for c, at in enumerate(centres)
        ]
        layers = [
            layer("area", regions, colours if regions else "", "region"),
            spokes,
            layer("line", [list(trail) for trail in zip(*history)], colours, "dashed"),
            layer(
                "dot",
                [at for past in history[:-1] for at in past],
                colours * (len(history) - 1),
                "trace",
            ),
            plane.dots(dots),
            layer("dot", [plane.points[i] for i in ringed], ".", "ring" if n <= 400 else "trace"),
            layer("pin", pins),
            *plane.names(self.words.names.short, dots),
        ]
        alt = f"A scatter plot of {n:,} objects and {count(run.k, 'centroid')}."
        if state.labels is not None:
            sizes = listed((f"{size:,}" for size in np.bincount(state.labels, minlength=run.k)), 12)
            alt += f" The clusters' sizes are {sizes}."
        alt += "".join(f" {plain(self.words.position(step, c)[0])}" for c in range(min(run.k, 6)))
        return plane.plot("Objects and centroids", alt, layers)

    @cached_property
    def _curve_axes(self) -> tuple[Scale, Scale, Axis, Axis]:
        last = self.steps - 1
        x = Scale(-0.06 * last, 1.3 * last)
        y = Scale(0, 1.25 * (max(sse or 0 for sse in self.run.sse_curve) or 1))
        steps = x.axis("step", parts=min(last, 4))
        steps["ticks"] = [
            tick for tick in steps["ticks"] if tick[1].isdigit() and int(tick[1]) <= last
        ]
        return x, y, steps, y.axis("", parts=3)

    def _curve(self, step: int) -> Plot:
        x, y, x_axis, y_axis = self._curve_axes
        curve = self.run.sse_curve
        known = [(s, sse) for s, sse in enumerate(curve[: step + 1]) if sse is not None]
        corners = [
            (s, v)
            for s, v in known
            if s in (known[0][0], step) or not curve[s - 1] == v == curve[s + 1]
        ]
        points = [(x(s), y(sse)) for s, sse in corners]
        dots = layer("dot", points[-20:], ".", "small")
        dots["tips"] = [f"After step {s} the SSE is {number(sse)}." for s, sse in corners[-20:]]
        layers, alt = (
            [layer("line", [points]), dots],
            "There is no SSE until the objects are assigned.",
        )
        if known:
            changed = next(s for s, sse in known if sse == known[-1][1])
            note = self.notes[""].add(f"sse{changed}", lambda: self.words.sse(step))
            layers.append(
                layer("text", [Label(*points[-1], number(known[-1][1]), ".", "ne", note)])
            )
            alt = f"The SSE so far: {listed(dict.fromkeys(number(sse) for _, sse in known[-8:]))}."
        return Plot(kind="plot", title="SSE", alt=alt, x=x_axis, y=y_axis, layers=layers)
