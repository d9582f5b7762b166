"""Texts and pins over a plot. Names and tags go where, at this size, they cover least."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, product

from tutor.render.print.colours import PAPER, QUIET, see_through, tone
from tutor.render.print.fonts import measure
from tutor.render.print.grids import RING
from tutor.render.print.marks import Area, Box, Mark, Paths, Pen, Text
from tutor.scene.labels import Patch, covered
from tutor.scene.parts import Label, Layer, Point
from tutor.scene.sizes import LABEL_FONT, PIN_COVER

COMPASS = {"ne": (1, -1), "nw": (-1, -1), "se": (1, 1), "sw": (-1, 1)}
COMPASS |= {"e": (1, 0), "w": (-1, 0), "n": (0, -1), "s": (0, 1)}
BESIDE, ON_A_LINE = 0.5, (1.3, 2.2, 3.4, 4.8)
"""How far a text is from its point."""
DOT = 0.35
MOST_OBSTACLES = 200
"""In a crowd larger than this there is no free place to look for."""
ALWAYS_NAMED = 10
SMALLER = (0.85, 0.7, 0.6)
"""Up to that many dots, names that do not fit go farther off, and then take these smaller sizes."""


def _gap(patch: Patch, point: Point) -> float:
    x, y, w, h = patch
    return math.hypot(max(abs(point[0] - x) - w, 0), max(abs(point[1] - y) - h, 0))


def _end(patch: Patch, spot: Point) -> Point:
    """Where a line from a point meets a patch."""
    x, y, w, h = patch
    return min(max(spot[0], x - w), x + w), min(max(spot[1], y - h), y + h)


def _along(spot: Point, end: Point) -> list[Patch]:
    """A line as small patches, from the edge of its dot on."""
    (x, y), (u, v), length = spot, end, math.dist(spot, end)
    shares = (0.3 * i / length for i in range(2, int(length / 0.3) + 1))
    return [(x + t * (u - x), y + t * (v - y), 0.1, 0.1) for t in shares]


class Places:
    """What is still free on a plot."""

    def __init__(self, area: Area, dots: Sequence[Point]) -> None:
        left, top, width, height = area
        self.inside = [(left + width / 2, top + height / 2, width / 2 + 0.4, height / 2 + 0.3)]
        self.dots = list(dots) if len(dots) <= MOST_OBSTACLES else []
        self.dotted = [(x, y, DOT, DOT) for x, y in self.dots]
        self.written: list[Patch] = []
        self.lines: list[Patch] = []

    def _costs(self, patch: Patch, spot: Point, reach: float) -> Iterator[float]:
        """The faults of a place, the quickest to find first."""
        has_line = reach > BESIDE
        yield 0.1 * reach if has_line else 0
        yield 2 * (4 * patch[2] * patch[3] - covered(patch, self.inside))
        middle, _, half, _ = self.inside[0]
        yield 20 * max(patch[0] + patch[2] - middle - half - 0.5, 0)  # It could leave the page.
        yield 4 * self.covers(patch)
        near = min(_gap(patch, spot), BESIDE) + 0.6
        if any(dot != spot and _gap(patch, dot) < near for dot in self.dots):
            yield 0.25 if has_line else 0.9  # It would seem to name the other dot.
        yield 8 * covered(patch, self.lines)
        if has_line:
            yield from (8 * self.covers(piece) for piece in _along(spot, _end(patch, spot)))

    def covers(self, patch: Patch) -> float:
        return covered(patch, self.written + self.dotted)

    def is_on_the_ticks(self, patch: Patch) -> bool:
        """Does it stick out to the left, over the numbers of the y axis?"""
        middle, _, half, _ = self.inside[0]
        return patch[0] - patch[2] < middle - half - 0.3

    def crowding(self, spot: Point) -> int:
        return sum(math.dist(spot, dot) < 2 for dot in self.dots)

    def best(self, spot: Point, side: str, w: float, h: float) -> tuple[Patch, float]:
        """The best patch, of half-width `w` and half-height `h`, and its distance from the spot."""
        least = math.inf
        for reach, name in product((BESIDE, *ON_A_LINE), dict.fromkeys([side, *COMPASS])):
            dx, dy = COMPASS[name]
            gap = reach * (0.7 if dx and dy else 1)
            patch = (spot[0] + dx * (gap + w), spot[1] + dy * (gap + h), w, h)
            for cost in accumulate(self._costs(patch, spot, reach)):
                if cost > least - 0.001:
                    break
            else:
                least, found = cost, (patch, reach)
            if least < 0.001:
                break
        return found

    def nearest_free(self, spot: Point, w: float, h: float) -> Patch | None:
        """The nearest patch, anywhere on the plot, that covers nothing."""
        x, y, across, down = self.inside[0]
        xs = [x - across + w + 0.4 * i for i in range(math.floor(5 * (across - w)) + 1)]
        ys = [y - down + h + 0.2 * i for i in range(math.floor(10 * (down - h)) + 1)]
        patches = sorted(((u, v, w, h) for u in xs for v in ys), key=lambda at: _gap(at, spot))
        return next((patch for patch in patches if not self.covers(patch)), None)

    def take(self, patch: Patch, spot: Point, reach: float) -> list[Mark]:
        """Mark a patch as taken. If it is far from its point, give a line that joins them."""
        self.written.append(patch)
        if reach == BESIDE:
            return []
        self.lines += _along(spot, _end(patch, spot))
        return [Paths([[spot, _end(patch, spot)]], Pen(QUIET, 0.05))]


def _fixed(label: Label, x: float, y: float, places: Places) -> Iterator[Mark]:
    """On the side that the scene gives."""
    w, (dx, dy) = LABEL_FONT * measure(label.text, True) / 2, COMPASS.get(label.side, (0, 0))
    x, y = x + dx * (BESIDE + w), y + 0.7 * dy
    places.written.append((x, y, w, 0.42))
    if label.key:  # A number stays readable where a line runs through it.
        yield Box(Area(x - w - 0.1, y - 0.42, 2 * w + 0.2, 0.84), PAPER)
    yield _text(label, x, y)


def _text(label: Label, x: float, y: float, scale: float = 1) -> Text:
    return Text(x, y, label.text, scale * LABEL_FONT, tone(label.role), True, "center")


def _named(
    names: Sequence[Label], places: Places, at: Callable[[float, float], Point], scale: float
) -> list[list[Mark]]:
    """The marks of each name that has room. In a crowd, one is left out rather than overprinted."""
    marks = []
    for name in names:
        w, h = scale * (LABEL_FONT * measure(name.text, True) / 2 + 0.2), scale * 0.45
        spot = at(name.x, name.y)
        patch, reach = places.best(spot, name.side, w, h)
        is_cramped = places.covers(patch) >= 0.1 * scale**2
        if len(names) <= ALWAYS_NAMED and (is_cramped or places.is_on_the_ticks(patch)):
            if free := places.nearest_free(spot, w, h):
                patch, reach = free, ON_A_LINE[-1]
            is_cramped = not free
        if not is_cramped:
            marks.append([*places.take(patch, spot, reach), _text(name, *patch[:2], scale)])
    return marks


def draw_labels(
    layers: Sequence[Layer], area: Area, at: Callable[[float, float], Point]
) -> Iterator[Mark]:
    """`at` says where a point of the plot lies."""

    def items(mark: str) -> list[Layer]:
        return [layer for layer in layers if layer["mark"] == mark]

    pins = [pin for layer in items("pin") for pin in layer["items"]]
    dots = [
        at(*dot)
        for layer in items("dot")
        if layer["style"] not in ("unseen", "trace")
        for dot, role in zip(layer["items"], layer["roles"])
        if dot and role != " "
    ]
    places, names = Places(area, dots), list[Label]()
    for layer in items("text"):
        if "spare" in layer:
            uncoloured = [*layer["items"], *layer["spare"]]
            names += [name._replace(role=role) for name, role in zip(uncoloured, layer["roles"])]
            continue
        for label in layer["items"]:
            yield from _fixed(label, *at(label.x, label.y), places)
    places.written += [(*at(pin.x, pin.y), DOT, DOT) for pin in pins]
    names.sort(key=lambda name: -places.crowding(at(name.x, name.y)))  # The hardest go first.
    before = places.written
    for scale in (1, *SMALLER):
        places.written, places.lines = list(before), []
        named = _named(names, places, at, scale)
        if len(named) == len(names) or len(names) > ALWAYS_NAMED:
            break
    yield from chain.from_iterable(named)
    for pin in pins:
        half = max(0.62, 0.3 * len(pin.text) + 0.25)
        spot = at(pin.x, pin.y)
        patch, reach = places.best(spot, "sw", half, 0.62)
        (x, y, w, h), line = patch, places.take(patch, spot, reach)
        tag, cover = Area(x - w, y - h, 2 * w, 2 * h), see_through(PAPER, PIN_COVER)
        yield from [*line, Box(tag, cover, Pen(tone(pin.role), RING), radius=9), _text(pin, x, y)]
