"""The tables and the scatter plot of an exercise on distances or on k-means."""

from collections.abc import Sequence

import numpy as np

from tutor.engine import measures
from tutor.engine.arrays import Floats
from tutor.exercises.views import (
    GapView,
    RoundView,
    centroid_key,
    datum_key,
    entry_key,
    gap_key,
    home_key,
)
from tutor.model.variables import Variables
from tutor.narration.numbers import number
from tutor.narration.text import colour, count
from tutor.scene.parts import Cell, Grid, Label, Panel, Plot, Row, grid, layer
from tutor.scene.plane import Plane
from tutor.scene.practice.settings import BLANK, Setting, blanked, height_for
from tutor.scene.story import variable_heads, window

MOST_ANSWERS = 6


def _heads(variables: Variables) -> list[Cell]:
    return variable_heads(variables, len(variables.names))


def _data_rows(variables: Variables, names: Sequence[str]) -> list[list[Cell]]:
    return [
        [Cell(name, "head"), *(Cell(number(x), "", datum_key(i, j)) for j, x in enumerate(row))]
        for i, (name, row) in enumerate(zip(names, variables.values.tolist()))
    ]


def data_table(variables: Variables, names: Sequence[str]) -> Grid:
    title = "The data" if variables.ddof is None else "The data, as z-scores"
    return grid(title, [Cell(""), *_heads(variables)], _data_rows(variables, names))


def _given(title: str, variables: Variables, names: Sequence[Cell], values: Floats) -> Grid:
    rows = [[name, *(Cell(number(x)) for x in row)] for name, row in zip(names, values.tolist())]
    return grid(title, [Cell(""), *_heads(variables)], rows)


def gap_setting(view: GapView) -> Setting:
    words, space, variables = view.words, view.words.space, view.words.space.variables
    assert variables
    names, data = words.names.short, data_table(variables, view.words.names.short)
    panels: dict[str, Panel] = {"data": data}
    if space.measure == "seuclidean":
        variances = measures.spread(variables.values)[None] ** 2
        panels["given"] = _given("The variances", variables, [Cell("s²", "head")], variances)
    elif space.measure == "mahalanobis":
        title = "S⁻¹, the inverse of the covariance matrix"
        panels["given"] = _given(
            title, variables, _heads(variables), measures.inverse_covariance(variables.values)
        )
    rows = [
        [
            Cell(words.entry(names[i], names[j]), "head"),
            Cell(number(space.matrix[i, j]) if place < view.done else BLANK, "", entry_key(i, j)),
        ]
        for place, (i, j) in enumerate(view.pairs)
        if place in window(len(view.pairs), MOST_ANSWERS, view.done)
    ]
    panels["found"] = found = grid("Your answers", [Cell(""), Cell("value", "head")], rows)
    found["widths"][1] = max(found["widths"][1], 4.5)
    found["size"] = (sum(found["widths"]), found["size"][1])
    shares = {
        slot: panel["size"][0] + 4 for slot, panel in panels.items() if panel["kind"] == "grid"
    }
    shares["found"] = 16
    tables = [panel for panel in panels.values() if panel["kind"] == "grid"]
    layout = [Row(min(height_for(*tables), 25), shares)]
    return Setting(layout=layout, panels=panels, summary=space.summary)


def _home(labels: Sequence[int] | None, i: int, key: str = "") -> Cell:
    if labels is None:
        return Cell("–", "quiet")
    return Cell(str(labels[i] + 1), f"{colour(labels[i])} strong", key)


def _labels(view: RoundView, step: int) -> list[int] | None:
    labels = view.words.run.states[step].labels
    return None if labels is None else labels.tolist()


def _objects(view: RoundView) -> Grid:
    run, step = view.words.run, view.step
    rows, now = _data_rows(run.variables, view.words.names.short), _labels(view, step)
    columns = [Cell(""), *_heads(run.variables)]
    if view.moving:
        rows = [[*row, _home(now, i, home_key(i))] for i, row in enumerate(rows)]
        return grid("The objects and their clusters", [*columns, Cell("cluster", "head")], rows)
    subject, before = run.states[step].subject, _labels(view, step - 1)
    for i, (row, gaps) in enumerate(zip(rows, np.sqrt(run.squared(step - 1)).tolist())):
        cells = [Cell(number(gap), "", gap_key(i, c)) for c, gap in enumerate(gaps)]
        row += cells if subject in (None, i) else [Cell("")] * run.k
        row += [_home(before, i), _home(now, i, home_key(i))]
        row[:] = [blanked(cell, view.unknown) for cell in row]
    columns += [Cell(f"to {c + 1}", f"head {colour(c)}") for c in range(run.k)]
    columns += [Cell("was in", "head"), Cell("now in", "head")]
    table = grid("Distances to the centroids, and clusters", columns, rows)
    for j in range(-2 - run.k, -2):
        table["widths"][j] = max(table["widths"][j], 4)  # So that columns hold still.
    table["size"] = (sum(table["widths"]), table["size"][1])
    return table


def _centroids(view: RoundView) -> Grid:
    run = view.words.run

    def rows(step: int, new: bool, prefix: str) -> list[list[Cell]]:
        return [
            [
                Cell(f"{prefix}{c + 1}", f"head {colour(c)}"),
                *(
                    blanked(
                        Cell(number(x), f"{colour(c)} tint", centroid_key(c, j, new)), view.unknown
                    )
                    for j, x in enumerate(row)
                ),
            ]
            for c, row in enumerate(run.centroids(step).tolist())
        ]

    lines = rows(view.step - 1, False, "old " * view.moving)
    lines += rows(view.step, True, "new ") if view.moving else []
    return grid("Centroids", [Cell(""), *_heads(run.variables)], lines, even=True)


def _map(view: RoundView) -> Plot:
    """Objects take their colour, and centroids move, only once the student has said where."""
    run, step = view.words.run, view.step
    plane = Plane(run.variables, 1.15, also=run.centroids(0))
    now, size = _labels(view, step), len(run.variables.names)
    roles = "".join(
        "m" if now is None or home_key(i) in view.unknown else colour(now[i])
        for i in range(len(run.labels))
    )
    centres = run.centroids(step - 1).copy()
    for c in range(run.k):
        if view.moving and not any(centroid_key(c, j, True) in view.unknown for j in range(size)):
            centres[c] = run.centroids(step)[c]
    pins = [Label(*at, str(c + 1), colour(c), "") for c, at in enumerate(plane.place(centres))]
    layers = [
        layer("dot", plane.points, roles),
        layer("pin", pins),
        *plane.names(view.words.names.short, roles),
    ]
    alt = f"A scatter plot of the objects and the {count(run.k, 'centroid')} in the tables."
    return plane.plot("Objects and centroids", alt, layers)


def _widest(view: RoundView) -> float:
    """The width of the table of distances when it is full; the same for every card of a run."""
    run = view.words.run
    data = data_table(run.variables, view.words.names.short)
    span = np.ptp(np.vstack([run.variables.values, run.centroids(0)]), axis=0)
    figures = len(f"{np.linalg.norm(span):.2f}")
    return data["size"][0] + run.k * max(4, 0.6 * figures + 0.7) + 8


def round_setting(view: RoundView) -> Setting:
    run, table, centroids = view.words.run, _objects(view), _centroids(view)
    size = len(run.variables.names)
    height = min(max(1.84 * (max(len(run.labels), 2 * run.k) + 1) + 2.2, 15), 24)
    tables = {
        "table": max(10 + 3 * size + 4.0 * run.k, _widest(view)),
        "centroids": max(5 + 3.6 * size, 0.8 * centroids["size"][0]),
    }
    if sum(tables.values()) <= 48:
        layout = [Row(height, {**tables, "map": 20})]
    else:
        layout = [Row(height, tables), Row(16, {"map": 1})]
    panels: dict[str, Panel] = {"table": table, "centroids": centroids, "map": _map(view)}
    return Setting(layout=layout, panels=panels, summary=view.words.summary)
