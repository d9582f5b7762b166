"""Objects laid out on a plane: the variables themselves, or two principal components."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np

from tutor.data.variables import Variables
from tutor.engine import measures
from tutor.engine.arrays import Floats
from tutor.scene.axes import NO_AXIS, Scale
from tutor.scene.labels import SIDES, beside, clash
from tutor.scene.parts import Label, Layer, Plot, Point, layer
from tutor.text.names import shortened
from tutor.text.numbers import number, percent

MOST_DOTS = 5_000
MOST_NAMES = 16
CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 49)) for f in (np.cos, np.sin)])


class Plane:
    def __init__(
        self,
        variables: Variables,
        aspect: float,
        also: Floats | None = None,
        separate_scales: bool = False,
        directions_of: Callable[[Floats], Floats] | None = None,
    ) -> None:
        """`aspect` is width over height. `also` holds other points that must be in view.

        A measure may give each variable its `separate_scales`, or see only the `directions_of` the
        rows, as cosine does.
        """
        self.aspect = aspect
        self.variables, values = variables, variables.values
        self.size = values.shape[1]
        self.stride = math.ceil(len(values) / MOST_DOTS)
        self.separate_scales = separate_scales
        self.by_direction = bool(directions_of) and self.size > 2
        if directions_of and self.by_direction:
            values = directions_of(values)
        self.coordinates = values
        z = f" ({variables.scale.noun})" if variables.scale else ""
        self.axis_names = [name + z for name in shortened(variables.names)]
        if self.size > 2:
            units = measures.spread(values) if self.separate_scales else np.ones(self.size)
            _, lengths, directions = np.linalg.svd(
                measures.centred(values) / units, full_matrices=False
            )
            directions = directions[:2]
            # A component's sign is arbitrary, so make its largest loading positive.
            directions *= np.sign(directions[[0, 1], np.abs(directions).argmax(axis=1)])[:, None]
            self._centre, self._directions = values.mean(axis=0), (directions / units).T
            shares = lengths**2 / ((lengths**2).sum() or 1)
            self.axis_names = [f"component {i + 1} ({percent(100 * shares[i])})" for i in (0, 1)]
        everything = self.flat(values if also is None else np.vstack([values, also]))
        self.x, self.y = self._scales(everything)
        self._uncoloured_names = cache(self._labelled)

    def _scales(self, points: Floats) -> tuple[Scale, Scale]:
        """One unit is as long across as up, so that what looks nearer is nearer."""
        middle, spans = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0)
        if not (self.separate_scales and self.size == 2):
            up = max(spans[0] / self.aspect, spans[1]) or np.abs(middle).max() or 1
            spans = np.array([up * self.aspect, up])
        x, y = (Scale(float(m - 0.62 * s), float(m + 0.62 * s)) for m, s in zip(middle, spans))
        return x, y

    def flat(self, points: Floats) -> Floats:
        if self.size > 2:
            scores: Floats = (points - self._centre) @ self._directions
            return scores
        return points if self.size == 2 else np.column_stack([points, np.zeros(len(points))])

    def place(self, points: Floats) -> list[Point]:
        """Where points with a value for every variable fall in the plot."""
        return [(self.x(x), self.y(y)) for x, y in self.flat(points).tolist()]

    def path(
        self, points: Sequence[Floats] | Floats, role: str = "n", style: str = "bold"
    ) -> Layer:
        return layer("line", [self.place(np.array(points))], role, style)

    @cached_property
    def points(self) -> list[Point]:
        return self.place(self.coordinates)

    @cached_property
    def _dots(self) -> list[Point]:
        return self.points[:: self.stride]

    @cached_property
    def _tips(self) -> list[str]:
        table, more = self.variables.table, ", …" if self.size > 6 else ""
        tips = []
        for label, row in zip(table.labels[:: self.stride], table.values[:: self.stride]):
            values = (f"{name} {number(x)}" for name, x in zip(table.variables[:6], row))
            tips.append(f"{label}: {', '.join(values)}{more}.")
        return tips

    def dots(self, roles: str) -> Layer:
        if len(self.points) > 400:
            style = "tiny"
        elif len(self.points) > 40:
            style = "small"
        else:
            style = ""
        roles = roles.replace(".", "m") if style else roles  # In a crowd, let colours stand out.
        dots = layer("dot", self._dots, roles[:: self.stride], style)
        dots["tips"] = self._tips
        return dots

    def _labelled(self, short: tuple[str, ...]) -> tuple[Layer, list[int]]:
        """The names with no colours, and their objects' places in the data."""
        labels = shortened(self.variables.table.labels)
        sides = free_sides(np.array(self.points), labels, self.aspect)
        placed = [i for i, side in enumerate(sides) if side]
        spare = [i for i, side in enumerate(sides) if not side]
        names = layer("text", [Label(*self.points[i], short[i], side=sides[i]) for i in placed])
        names["spare"] = [Label(*self.points[i], short[i], side="ne") for i in spare]
        return names, placed + spare

    def names(self, short: Sequence[str], roles: str, most: int = MOST_NAMES) -> list[Layer]:
        if len(self.points) > most:
            return []
        names, objects = self._uncoloured_names(tuple(short))
        return [{**names, "roles": "".join([roles[i] for i in objects])}]

    @cached_property
    def _blank(self) -> Plot:
        y = self.y.axis(self.axis_names[1], parts=4) if self.size > 1 else NO_AXIS
        x = self.x.axis(self.axis_names[0], parts=4)
        return Plot(
            kind="plot",
            title="",
            alt="",
            x=x,
            y=y,
            layers=[],
            aspect=self.aspect,
            shows_notes=True,
            aside=True,
        )

    def plot(self, title: str, alt: str, layers: list[Layer]) -> Plot:
        if self.size > 2:
            what = "the rows' directions" if self.by_direction else f"{self.size} variables"
            title = f"Principal-component view of {what}"
        if self.stride > 1:
            title += f" (1 object in {self.stride})"
        plot = self._blank.copy()
        plot.update({"title": title, "alt": alt, "layers": layers})
        return plot

    def regions(self, centroids: Floats) -> list[list[Point]]:
        """For each centroid, the part of the plot that is nearer to it than to any other."""
        corner, span = np.array([self.x.low, self.y.low]), self.y.high - self.y.low
        centres = ((self.flat(centroids) - corner) / span).tolist()
        regions = []
        for i, centre in enumerate(centres):
            polygon = [(0.0, 0.0), (self.aspect, 0.0), (self.aspect, 1.0), (0.0, 1.0)]
            for j, other in enumerate(centres):
                if other != centre:
                    polygon = _nearer_part(polygon, centre, other)
                elif j < i:
                    polygon = []
            regions.append([(round(x / self.aspect, 4), round(y, 4)) for x, y in polygon])
        return regions


def free_sides(
    points: Floats, names: Sequence[str], aspect: float = 1, size: float = 12
) -> list[str]:
    """For each name in turn, the side of its dot on which it covers the least; "" if all are full.

    `size` is the plot's height in ems.
    """
    spots = (points * (size * aspect, size)).tolist()
    boxes = [(x, y, 0.4, 0.4) for x, y in spots]
    sides = []
    for (x, y), name in zip(spots, names):
        options = {side: beside((x, y), name, side) for side in SIDES}
        costs = {side: clash(box, boxes, size * aspect) for side, box in options.items()}
        side = min(costs, key=costs.__getitem__)
        sides.append(side if costs[side] < 0.45 else "")
        if sides[-1]:
            boxes.append(options[side])
    return sides


def _nearer_part(polygon: list[Point], centre: Point, other: Point) -> list[Point]:
    """The part of a convex polygon that is at least as near to `centre` as to `other`."""
    lead = [
        (x - other[0]) ** 2 + (y - other[1]) ** 2 - (x - centre[0]) ** 2 - (y - centre[1]) ** 2
        for x, y in polygon
    ]
    kept = []
    for i, (x, y) in enumerate(polygon):
        if (lead[i - 1] < 0) != (lead[i] < 0):
            share, (x0, y0) = lead[i - 1] / (lead[i - 1] - lead[i]), polygon[i - 1]
            kept.append((x0 + share * (x - x0), y0 + share * (y - y0)))
        if lead[i] >= 0:
            kept.append((x, y))
    return kept


def outline(points: Sequence[Point]) -> list[Point]:
    """The convex hull: the shape of a rubber band round the points."""

    def half(ordered: Sequence[Point]) -> list[Point]:
        band: list[Point] = []
        for x, y in ordered:
            while len(band) > 1:
                (ax, ay), (bx, by) = band[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                band.pop()
            band.append((x, y))
        return band[:-1]

    ordered = sorted(points)
    return half(ordered) + half(ordered[::-1])
