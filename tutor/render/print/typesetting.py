"""Sentences and calculations, laid out as texts and rules. Lengths are in ems."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple, TypeVar

import numpy as np

from tutor.render.print.colours import CLEAR, INK, tone
from tutor.render.print.fonts import measure
from tutor.render.print.marks import Paths, Pen, Text
from tutor.scene.sizes import CALCULATION_INDENT
from tutor.text.calculations import Calculation, Line
from tutor.text.formulas import FORMULA
from tutor.text.notation import Notation, NotationPart, name, pieces, stages
from tutor.text.sentences import spans

HALF_LINE, LEADING = 0.6, 0.15
BASELINE = 0.36
RADICAL = 0.7
EXPONENT_SIZE, EXPONENT_RISE = 0.7, 0.45
Item = TypeVar("Item")
Stretches = list[tuple[str, str]]
"""Words, each with its role."""


class Strip(NamedTuple):
    """Places count from its left end, and downwards from the middle of its main line."""

    width: float
    above: float
    below: float
    marks: Sequence[Text | Paths]

    @property
    def height(self) -> float:
        return self.above + self.below

    def moved(self, right: float, down: float = 0, size: float = 1) -> "Strip":
        marks = [_moved(mark, right, down, size) for mark in self.marks]
        above, below = size * self.above - down, size * self.below + down
        return Strip(right + size * self.width, above, below, marks)

    def draw(self, left: float, top: float, size: float = 1) -> Sequence[Text | Paths]:
        return self.moved(left, top + size * self.above, size).marks


def _moved(mark: Text | Paths, right: float, down: float, size: float) -> Text | Paths:
    if isinstance(mark, Text):
        x, y = right + size * mark.x, down + size * mark.y
        return Text(x, y, mark.text, size * mark.size, mark.colour, mark.bold)
    paths = [[(right + size * x, down + size * y) for x, y in path] for path in mark.paths]
    return Paths(paths, mark.pen and Pen(INK, 0.06 * size), mark.fill)


def _together(*strips: Strip) -> Strip:
    widths, aboves, belows, marks = zip(*strips)
    return Strip(max(widths), max(aboves), max(belows), list(chain(*marks)))


def _row(strips: Iterable[Strip]) -> Strip:
    placed: list[Strip] = []
    for strip in strips:
        placed.append(strip.moved(placed[-1].width) if placed else strip)
    return _together(*placed) if len(placed) > 1 else placed[0]


def _filled(items: Iterable[Item], room: float, width: Callable[[Item], float]) -> list[list[Item]]:
    """Lines, each with as many of the items as fit."""
    lines: list[list[Item]] = []
    used = 0.0
    for item in items:
        used += width(item)
        if not lines or used > room:
            lines.append([])
            used = width(item)
        lines[-1].append(item)
    return lines


def _rows(strips: Iterable[Strip], room: float) -> list[Strip]:
    return list(map(_row, _filled(strips, room, lambda strip: strip.width)))


@lru_cache(maxsize=512)
def _formula(source: str) -> Strip:
    """A lecturer's formula, in outlines, with its source unseen for a reader who copies it."""
    from matplotlib.textpath import TextPath

    # It is drawn large, since curves are cut into straight pieces by their size.
    shapes = TextPath((0, 0), source, size=100, usetex=False).to_polygons()
    paths = [[(x / 100, BASELINE - y / 100) for x, y in np.asarray(shape)] for shape in shapes]
    xs, ys = zip((0.0, 0.0), *chain(*paths))
    copy = Text(0, 0, source, min(1, max(xs) / measure(source, False)) or 0.1, CLEAR)
    above, below = max(HALF_LINE, 0.1 - min(ys)), max(HALF_LINE, 0.1 + max(ys))
    return Strip(max(xs) + 0.05, above, below, [copy, Paths(paths, None, INK)])


def _width(words: str, role: str) -> float:
    return _formula(words).width if role == FORMULA else measure(words, bool(role))


def _line(stretches: Stretches, room: float) -> Strip:
    """A formula cannot break, so a line with a very long one is made smaller."""
    if all(role != FORMULA for _, role in stretches):
        return _words(stretches)
    strips: list[Strip] = []
    for is_formula, same in groupby(stretches, lambda stretch: stretch[1] == FORMULA):
        group = list(same)
        strips += [_formula(source) for source, _ in group] if is_formula else [_words(group)]
    line = _row(strips)
    return line.moved(0, 0, min(1, room / line.width))


def _words(stretches: Iterable[tuple[str, str]]) -> Strip:
    x, marks = 0.0, []
    for role, same_role in groupby(stretches, lambda stretch: stretch[1]):
        text = "".join(words for words, _ in same_role)
        x += measure(text, bool(role))
        if shown := text.lstrip():
            start = x - measure(shown, bool(role))
            marks.append(Text(start, 0, shown.rstrip(), 1, tone(role), bool(role)))
    return Strip(x, HALF_LINE, HALF_LINE, marks)


@lru_cache(maxsize=256)
def _short_text(text: str) -> Strip:
    """Calculations repeat many of these, such as their signs."""
    return _words(spans(text))


def _wrapped(text: str, room: float) -> list[Strip]:
    """Its lines, broken after spaces, or anywhere in a word that no line can hold."""
    words: list[Stretches] = [[]]
    for stretch, role in spans(text):
        if role == FORMULA:
            words[-1].append((stretch, role))
            continue
        for piece in re.findall("[^ ]* |[^ ]+", stretch):
            if measure(piece, bool(role)) > room:  # Such as a link.
                words += [[(letter, role)] for letter in piece]
            else:
                words[-1].append((piece, role))
            if piece.endswith(" "):
                words.append([])
    lines = _filled(words, room, lambda word: sum(_width(part, role) for part, role in word))
    return [_line(list(chain(*line)), room) for line in lines]


def _flowing(parts: Notation, room: float) -> Strip:
    """If it takes several lines, its main line is the first."""
    whole = _row(_part(part, room) for part in parts)
    if whole.width <= room:
        return whole
    column, *later = _rows((_piece(piece, room) for piece in pieces(parts)), room)
    for line in later:
        column = _together(column, line.moved(0, column.below + line.above))
    return column


def _piece(parts: Notation, room: float) -> Strip:
    """Its fraction or root has the room that its text leaves."""
    text = sum(_part(part, room).width for part in parts if isinstance(part, str))
    return _row(_part(part, room - text) for part in parts)


def _part(part: NotationPart, room: float) -> Strip:
    if isinstance(part, str):
        return _short_text(part)
    if part[0] == "plain":  # Such as a fraction's slash, for a reader who copies the text.
        return Strip(0, 0, 0, [Text(0, 0, part[1], colour=CLEAR)])
    if part[0] == "fraction":
        return _fraction(_flowing(part[1], room - 0.4), _flowing(part[2], room - 0.4))
    if part[0] == "root":
        return _root(_flowing(part[1], room - RADICAL - 0.1))
    return _flowing(part[1], room).moved(0, -EXPONENT_RISE, EXPONENT_SIZE)


def _fraction(top: Strip, bottom: Strip) -> Strip:
    width = max(top.width, bottom.width) + 0.4
    return _together(
        top.moved((width - top.width) / 2, -top.below - 0.05),
        bottom.moved((width - bottom.width) / 2, bottom.above + 0.1),
        Strip(width, 0, 0, [Paths([[(0.1, 0.04), (width - 0.1, 0.04)]], Pen(INK))]),
    )


def _root(under: Strip) -> Strip:
    top, foot, end = -under.above - 0.05, under.below - 0.1, RADICAL + under.width + 0.1
    sign = [(0.05, foot - 0.38), (0.16, foot - 0.46), (0.34, foot), (0.6, top), (end, top)]
    return _together(under.moved(RADICAL), Strip(end, 0.1 - top, 0, [Paths([sign], Pen(INK))]))


def calculation(working: Calculation, room: float) -> list[Strip]:
    """Its lines. It breaks before a sign, and within a total that is too long for one line."""
    strips = _wrapped(name(working), room)
    for (sign, _), parts in zip(working.stages, stages(working)):
        start = _short_text(f" {sign} ")
        strips.append(_row([start, _flowing(parts, room - start.width)]))
    return _rows(strips, room)


def typeset(texts: Sequence[Line], room: float) -> list[Strip]:
    """Each printed line, with the space round it. Calculations are indented."""
    lines = []
    for text in texts:
        if isinstance(text, Calculation):
            first, *later = calculation(text, room - CALCULATION_INDENT)
            indented = [
                first.moved(CALCULATION_INDENT / 4),
                *(line.moved(CALCULATION_INDENT) for line in later),
            ]
            lines += [
                line._replace(below=line.below + LEADING + 0.1 * line.above) for line in indented
            ]
        else:
            *early, last = _wrapped(text, room)
            lines += [line._replace(below=line.below + LEADING) for line in early]
            lines.append(last._replace(below=last.below + LEADING + 0.3))
    return lines
