"""What a scene is made of: the whole contract with the two painters.

A story is a list of frames. A frame puts a panel (a grid, a plot or words) in each slot of a
layout. Lengths are in ems, and positions in a plot run from 0 to 1, left to right and upwards.
tutor/render/web/stage/types.d.ts says the same for the browser.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from operator import is_
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from tutor.scene.sizes import ROW_HEIGHT, STAIRS_FONT, WRAPPED_LINE
from tutor.text.calculations import Calculation, Line
from tutor.text.names import Keyed
from tutor.text.numbers import with_equal_decimals
from tutor.text.sentences import plain
from tutor.text.wrapping import broken, width_on_two_lines

Point = tuple[float, float]
Only = Literal["", "full", "short"]

WIDEST_HEADING, WIDEST_CELL = 8.5, 21
"""In ems: a wider heading goes over two lines or more, and so do the words in a wider cell."""


class Cell(NamedTuple):
    text: str
    role: str = ""
    """Words for how it looks: a colour role (see palette.py) and any of "head", "tint", "least",
    "tie", "gone", "quiet", "strong" and "left"."""
    key: str = ""
    """The name of its note."""


NO_CELL = Cell("")


class Grid(TypedDict):
    kind: Literal["grid"]
    title: str
    columns: list[Cell]
    rows: list[list[Cell]]
    """Each row starts with its header, and may stop short."""
    widths: list[float]
    stairs: bool
    """As in a road atlas, each column's long name stands on the diagonal of a triangle."""
    size: Point
    """The room to fit it to; larger than its own where it shares a scale with another grid."""
    wraps: NotRequired[bool]
    """A text that is wider than its column goes over more lines."""
    key: NotRequired[list[str]]
    """Goes under the table, and is no part of its `size`: what each name such as C1 stands for."""
    arrow: NotRequired[bool]
    joins: NotRequired[tuple[str, str, str]]
    """The keys of three rows' headers: the first two rows come together as the third."""


class Label(NamedTuple):
    x: float
    y: float
    text: str
    role: str = "."
    side: str = "n"
    """Where the text goes from the point: a compass direction such as "ne", or "" for on it."""
    key: str = ""
    along: Sequence[Point] = ()
    """Other points that it may stand at, where a line would run through it at the first."""


class Layer(TypedDict):
    mark: Literal["dot", "line", "area", "text", "pin", "heat", "cells"]
    items: Sequence[Any]
    """Points for dots, lists of points for lines and areas, Labels for texts and pins, and the
    rows of its table, in order, for a heat map. For cells, one `Cells`."""
    roles: str
    """A colour role for each item; a space hides the item."""
    style: str
    tips: NotRequired[Sequence[str]]
    """What pointing at each dot says."""
    heat: NotRequired["HeatTable"]
    example: NotRequired[bool]
    """It gives way to what a note draws."""
    spare: NotRequired[list[Label]]
    """Only where the texts name dots: those that a plot of the usual size has no room for. Names
    take their colours from `roles`, which runs on through these."""


class HeatDetails(TypedDict):
    """What pointing at a heat map says, with one text for each of its rows."""

    names: list[str]
    values: list[str]
    """The printed entries, between spaces."""
    templates: list[str]
    """In these, {name 7} is row 7's name, {name column} that of the column pointed at, and
    {entry 7} the entry of row 7 in that column."""


class HeatTable(TypedDict):
    """The entry for rows a > b is at place first[b] of row a."""

    first: list[int]
    shades: list[str]
    """A character an entry: "0" stands for the first of the opacities, and so on up."""
    colour: tuple[int, int, int]
    opacities: list[int]
    details: NotRequired[Callable[[], HeatDetails]]
    """Worked out only for the browser."""


class Cells(TypedDict):
    """A block of equal cells, which fills all of x, and y from 0 to `end`."""

    end: float
    shades: list[str]
    """A text for each place along x, and a letter for each cell: "A" is the first opacity."""
    texts: list[list[str]]
    """What is written in the cells, if all of it fits. It may be empty."""
    colour: tuple[int, int, int]
    opacities: list[float]


class Closing(TypedDict):
    """In the last frame, a button gives the whole stage to the plot that has this."""

    button: str
    lines: Sequence[Line]


class Axis(TypedDict):
    label: str
    ticks: Sequence[tuple[float, str]]
    roles: NotRequired[str]
    """Where the ticks are the names of objects: the role of each. A name may have several lines."""
    middle: NotRequired[float]
    """Where along y its label stands, if its ticks cover only part of y."""


class Plot(TypedDict):
    kind: Literal["plot"]
    title: str
    alt: str
    x: Axis
    y: Axis
    layers: list[Layer]
    aspect: NotRequired[float]
    """Width over height, where the shape matters."""
    second: NotRequired[Axis]
    """Another reading of y, on the far side."""
    on_request: NotRequired[str]
    """Then `second` is shown only while the button of this name is pressed."""
    turned: NotRequired[bool]
    """Only on plots that may be turned, swapping x and y: whether to start that way."""
    turn: NotRequired[tuple[str, str]]
    """The button that turns it: its name, and what pointing at it says."""
    shows_notes: NotRequired[bool]
    """What a note draws is added to this plot."""
    aside: NotRequired[bool]
    """No question is read from it, so on a phone a practice puts it after the question."""
    size: NotRequired[Point]
    """The room that it wants, turned. The browser sets it upright where there is too little."""
    upright_title: NotRequired[str]
    """Its title when it is not turned, if that differs."""
    inner: NotRequired[list[tuple[float, Axis]]]
    """Names along x, at these values of y. The plot is parted there to make room for them."""
    cut_from: NotRequired[float]
    """Where the positions of a cut start on y, if not at 0."""
    closing: NotRequired[Closing]


class Words(TypedDict):
    kind: Literal["words"]
    title: str
    lines: list[Line]
    calculations: list[tuple[str, Line]]
    """Each worked calculation, with the key of the cell that holds its result."""


Panel = Grid | Plot | Words


class Note(TypedDict):
    """What pointing at a number shows."""

    lines: Sequence[Line]
    sources: list[str]
    draw: NotRequired[list[Layer]]
    """Added to the plot that `shows_notes`."""


Ties = dict[int, Any]
"""The choices made in a run's ties, by step, as its method's `ties` option takes them."""


class Choice(TypedDict):
    """Another way on from a tie."""

    text: str
    ties: Ties


class Slide(NamedTuple):
    """One idea, large: what Present shows at one press of Next."""

    sentence: str
    """One short sentence, of at most about 100 characters."""
    slots: Mapping[str, float]
    """The panels that it is about, the most important first, each with its share of the width.
    The painter shows as many of them as fit. They need not be in the story's layout."""
    working: Calculation | None = None
    key: str = ""
    """The cell that it is about. It is picked out, with its sources, as if pointed at."""
    panels: Mapping[str, Panel] = {}
    """Panels that take the place of the frame's, on the page too if this is a question."""
    held: Sequence[str] = ()
    """The cells that are not shown yet. In predict mode, a question's are also held back on all
    that comes before it."""
    is_question: bool = False
    """Then it is shown only in predict mode, and the next slide answers it. What it needs is in
    the first of its slots, since only that one is sure to have room."""
    only: Only = ""
    """Whether it is shown only when every entry is worked, or only when not; see slides.py."""
    lanes: Mapping[str, "Slide"] = {}
    """In a comparison, each run's own slide, by lane. Only the first of its slots is shown."""


class View(TypedDict):
    """Another way to show the same moment."""

    panels: dict[str, Panel]
    slides: Sequence[Slide]


class Frame(TypedDict):
    step: int
    beat: int
    label: str
    lit: list[int]
    """Which of the story's beats are being done."""
    line: int
    """Which line of the algorithm."""
    panels: dict[str, Panel]
    slides: Sequence[Slide]
    choices: NotRequired[list[Choice]]
    unoffered: NotRequired[str]
    """What to say of the choices in a tie that have no button."""
    layout: NotRequired[list["Row"]]
    """In place of the story's, where a result takes the stage."""
    other: NotRequired[View]
    """Where the story has `views`, the second of them."""


class Swaps(TypedDict):
    """Lets the viewer swap the two arms of any fork, in a plot that hangs like a mobile.

    The plot's layers are a line for each fork, a dot for each end, a dot for each fork, and a text
    for each fork or for none.
    """

    forks: list[tuple[int, int, str]]
    """Its two arms, and its button's name. The ends are numbered first, and then the forks."""
    hint: str
    sentence: str
    """What is said while any are swapped."""


class Cuts(TypedDict):
    """What dragging a line over a plot of the last frame shows."""

    slot: str
    label: str
    """The name of the slider that moves the line too."""
    hint: str
    unset: str
    """What the line and the slider say until they are moved."""
    stops: list[tuple[float, str, int]]
    """From the bottom up: a position, its reading, and its view."""
    views: list[dict[str, Panel]]
    swaps: Swaps | None
    tour: NotRequired[list[int]]
    """The stops that Next goes through after the last frame, so that a clicker reaches them."""


class Row(NamedTuple):
    height: float
    slots: dict[str, float]
    """Each slot's share of the width."""


@lru_cache(maxsize=1024)
def width(text: str) -> float:
    """About how many ems a text takes, in a broad, bold face."""
    return sum(map(_character_width, plain(text)))


@lru_cache(maxsize=1024)
def _character_width(character: str) -> float:
    if character in " .,:;'|()ijlftrI":
        return 0.42
    if character in "mwMW…&→%" or character > "\u2e7f":
        return 1.0
    return 0.74 if character.isupper() else 0.68


@lru_cache(maxsize=1024)
def _figures_width(text: str) -> float:
    return 0.62 * len(text) - (0.3 if "." in text else 0)


@lru_cache(maxsize=1024)
def _padded(ems: float) -> float:
    return round(ems + 0.7, 2)


def grid(title: str, columns: list[Cell], rows: list[list[Cell]], even: bool = False) -> Grid:
    """A table with its columns measured. With `even`, they are as wide as the widest number.

    Give it whole names, and numbers straight from `number`. It wraps the names, gives each column's
    numbers the same decimals, and adds the key to any name such as C1.
    """
    triangle = len(rows[0]) < len(columns) if rows else False
    rows = equal_decimals(rows, is_matrix=triangle)
    widths = [0.0] + [1.6] * (len(columns) - 1)
    if even:
        figures = {cell.text for row in rows for cell in row[1:]}
        widths[0] = max([0.0, *[width(row[0].text) for row in rows]])
        widths[1:] = [max([1.6, *map(_figures_width, figures)])] * (len(widths) - 1)
    else:
        for j, cells in enumerate(zip_longest(*rows, fillvalue=NO_CELL)):
            widths[j] = max(widths[j], *[width(cell.text) for cell in cells])
    flat = [max(w, width(head.text) - 0.3) for w, head in zip(widths, columns)]
    stairs = triangle and sum(flat) > 1.15 * sum(widths) and sum(flat) > 18
    narrowed = flat if triangle else list(map(_narrowed, columns, widths))
    wraps = sum(narrowed) < sum(flat)
    if stairs:
        widths[0] *= STAIRS_FONT
    widths = list(map(_padded, widths if stairs else narrowed))
    ends = []  # On stairs, a column's name may reach beyond the last column.
    if stairs:
        for j, head in enumerate(columns):
            ends.append(sum(widths[:j]) + STAIRS_FONT * (width(head.text) + 1))
    size = (round(max([sum(widths), *ends]), 2), round(ROW_HEIGHT * (len(rows) + 1), 2))
    table = Grid(
        kind="grid",
        title=title,
        columns=columns,
        rows=rows,
        widths=widths,
        stairs=stairs,
        size=size,
    )
    if wraps:
        table["wraps"] = True
        table["size"] = (size[0], round(sum(row_heights(table)), 2))
    if key := key_to(columns + [cell for row in rows for cell in row[:2]]):
        table["key"] = key
    return table


def _narrowed(head: Cell, cells_width: float) -> float:
    """A column's width, if its heading and its cells wrap where they are long."""
    heading = width(head.text) - 0.3
    if heading > WIDEST_HEADING:
        heading = min(width_on_two_lines(head.text, width), 2 * WIDEST_HEADING)
    return max(heading, min(cells_width, WIDEST_CELL))


def cell_lines(table: Grid, cell: Cell, column: int) -> list[str]:
    if not table.get("wraps"):
        return [cell.text]
    return broken(cell.text, table["widths"][column] - 0.39, width)


def row_heights(table: Grid) -> list[float]:
    """In ems, with the row of headings first."""
    heights = []
    for row in (table["columns"], *table["rows"]):
        lines = max(len(cell_lines(table, cell, j)) for j, cell in enumerate(row))
        heights.append(max(ROW_HEIGHT, WRAPPED_LINE * lines + 0.2))
    return heights


def equal_decimals(rows: list[list[Cell]], is_matrix: bool) -> list[list[Cell]]:
    """The rows, with the same decimals down each column; in a matrix, throughout."""
    if is_matrix:
        cells = iter(_evened([cell for row in rows for cell in row]))
        return [list(islice(cells, len(row))) for row in rows]
    columns = list(zip_longest(*rows, fillvalue=NO_CELL))
    evened = list(map(_evened, columns))
    if all(map(is_, evened, columns)):
        return rows
    return [list(cells[: len(row)]) for row, cells in zip(rows, zip(*evened))]


def _evened(cells: Sequence[Cell]) -> Sequence[Cell]:
    texts = [cell.text for cell in cells]
    even = with_equal_decimals(texts)
    if even == texts:
        return cells
    return [
        cell if text is cell.text else Cell(text, cell.role, cell.key)
        for cell, text in zip(cells, even)
    ]


def key_to(cells: Sequence[Cell]) -> list[str]:
    """A line for each name such as C1 that these cells hold, in the order of their numbers."""
    lines = {line for cell in cells if isinstance(cell.text, Keyed) for line in cell.text.key}
    return sorted(lines, key=lambda line: (line.index("="), line))


def words(
    lines: Sequence[Line], calculations: Sequence[tuple[str, Line]] = (), title: str = ""
) -> Words:
    return Words(kind="words", title=title, lines=list(lines), calculations=list(calculations))


def layer(
    mark: Literal["dot", "line", "area", "text", "pin", "heat", "cells"],
    items: Sequence[Any],
    roles: str = ".",
    style: str = "",
) -> Layer:
    """One role stands for every item."""
    roles = roles * len(items) if len(roles) == 1 else roles
    return {"mark": mark, "items": items, "roles": roles, "style": style}
