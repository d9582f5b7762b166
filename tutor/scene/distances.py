"""A distance matrix by itself, with a picture of the measure for whichever entry is pointed at."""

from functools import partial

import numpy as np

from tutor.engine import measures
from tutor.engine.arrays import Floats
from tutor.exercises.views import entry_key
from tutor.model.space import Space
from tutor.narration.measures import SpaceWords
from tutor.narration.numbers import number
from tutor.narration.text import capital
from tutor.scene.matrices import data_keys
from tutor.scene.merges import data_grid
from tutor.scene.parts import Cell, Frame, Grid, Layer, Note, Panel, Row, grid, layer, words
from tutor.scene.plane import Plane
from tutor.scene.story import Notes, Story

MOST_OBJECTS = 30
PICTURES = {
    "euclidean": "A straight line, and a circle of equal distance",
    "sqeuclidean": "The area of the square on the straight line",
    "manhattan": "City blocks, and a diamond of equal distance",
    "minkowski": "A curve of equal distance",
    "seuclidean": "An ellipse of equal distance",
    "mahalanobis": "An ellipse of equal distance",
    "cosine": "The angle, seen from (0, 0)",
    "pearson": "With two variables, r is 1 or −1",
}


class DistanceStory(Story):
    steps = 1

    def __init__(self, space: Space) -> None:
        self.space, self.words = space, SpaceWords(space)
        self.title, self.summary = capital(self.words.title), space.summary
        self.notes = {"": Notes()}
        self.shown = min(len(space.labels), MOST_OBJECTS)
        self.plane = None
        if variables := space.variables:
            origin = (
                np.zeros((1, 2))
                if space.measure == "cosine" and len(variables.names) == 2
                else None
            )
            self.plane = Plane(variables, 1.5, space.measure, origin)
        self.matrix = self._matrix()
        height = min(self.matrix["size"][1] * 1.25 + 2.5, 23)
        if self.plane:
            self.layout = [Row(height, {"data": 1, "matrix": 1.5}), Row(17, {"words": 3, "map": 2})]
        else:
            self.layout = [Row(height, {"matrix": 1}), Row(5.5, {"words": 1})]

    def _matrix(self) -> Grid:
        heads = [Cell(name, "head") for name in self.words.names.short[: self.shown]]
        rows = [[heads[i], *(self._entry(i, j) for j in range(i + 1))] for i in range(self.shown)]
        n = len(self.space.labels)
        title = capital(self.words.nouns) + f": the first {self.shown} of {n:,} objects" * (
            self.shown < n
        )
        return grid(title, [Cell(""), *heads], rows, even=True)

    def _entry(self, i: int, j: int) -> Cell:
        self.notes[""][entry_key(i, j)] = partial(self._note, j, i)
        value = self.space.shown(float(self.space.matrix[i, j]))
        return Cell(number(value), "quiet" * (i == j), entry_key(i, j))

    def _note(self, i: int, j: int) -> Note:
        size = self.plane.size if self.plane else 0
        return Note(
            lines=self.words.explain(i, j),
            sources=data_keys((i, j), size),
            draw=self._picture(i, j),
        )

    def _picture(self, i: int, j: int) -> list[Layer]:
        """What the measure looks like between two objects; truly so only with two variables."""
        plane, measure = self.plane, self.space.measure
        if plane is None or i == j:
            return []
        x, y = plane.coordinates[[i, j]]
        ends = layer("dot", [plane.points[i], plane.points[j]], "pq")

        def path(points: list[Floats] | Floats, role: str = "n", style: str = "bold") -> Layer:
            return layer("line", [plane.place(np.array(points))], role, style)

        if plane.size != 2 or measure == "pearson":
            return [path([x, y], ".", "dashed"), ends]
        if measure == "cosine":
            start, end = np.arctan2(x[1], x[0]), np.arctan2(y[1], y[0])
            sweep = start + np.linspace(0, (end - start + np.pi) % (2 * np.pi) - np.pi, 24)
            radius = 0.5 * min(np.hypot(*x), np.hypot(*y))
            arc = radius * np.column_stack([np.cos(sweep), np.sin(sweep)])
            return [path([x, 0 * x, y], ".", ""), path(arc), ends]
        if measure == "sqeuclidean":
            side = np.array([x[1] - y[1], y[0] - x[0]])
            side *= np.sign(side @ (plane.coordinates.mean(axis=0) - x)) or 1
            square = plane.place(np.array([x, y, y + side, x + side]))
            return [layer("area", [square], "n", "region"), path([x, y]), ends]
        corner = np.array([y[0], x[1]])
        route = [x, corner, y] if measure == "manhattan" else [x, y]
        legs = (
            [path([x, corner, y], "m", "dashed")] if measure in ("euclidean", "minkowski") else []
        )
        return [
            path(self._equally_far(x, self.space.matrix[i, j]), "p", "thin"),
            *legs,
            path(route),
            ends,
        ]

    def _equally_far(self, centre: Floats, distance: float) -> Floats:
        """The points that are this far from the centre."""
        assert self.space.variables
        values, measure = self.space.variables.values, self.space.measure
        angles = np.linspace(0, 2 * np.pi, 49)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        if measure == "mahalanobis":
            unit = circle @ np.linalg.cholesky(np.cov(values.T)).T
        elif measure == "seuclidean":
            unit = circle * measures.spread(values)
        else:
            p = 1 if measure == "manhattan" else self.space.p
            unit = circle / measures.powers(circle, p)[:, None]
        points: Floats = centre + distance * unit
        return points

    def explain(self, step: int) -> list[str]:
        return [self.summary, *self.words.explain_all(self.shown)]

    def frame(self, step: int, beat: int) -> Frame:
        invitation = "Point at any entry to see where it came from."
        panels: dict[str, Panel] = {"matrix": self.matrix, "words": words([invitation])}
        if self.plane:
            plane, names = self.plane, self.words.names.short
            example = self._note(0, 1)
            sentence, *sums = example["lines"]
            panels["words"] = words(
                [f"{invitation} Here is the one for {names[0]} and {names[1]}.", sentence],
                [("", line) for line in sums],
            )
            panels["data"] = data_grid(plane.variables, names, self.notes[""])
            title = PICTURES[self.space.measure or ""] if plane.size == 2 else "The objects"
            roles = "." * len(names)
            drawn = example["draw"]
            for part in drawn:
                part["example"] = True
            alt = f"A scatter plot of {len(names):,} objects. {title}."
            panels["map"] = plane.plot(
                title, alt, [plane.dots(roles), *plane.names(names, roles), *drawn]
            )
        return Frame(step=0, beat=0, label="", lit=[], line=0, panels=panels, questions=[])
