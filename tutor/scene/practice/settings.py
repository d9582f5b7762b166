"""What is on the stage for one card."""

from typing import TypedDict

from tutor.scene.parts import Cell, Grid, Panel, Row

BLANK = "?"


class Setting(TypedDict):
    layout: list[Row]
    panels: dict[str, Panel]
    summary: str


def height_for(*tables: Grid) -> float:
    """The height of a row that holds these tables in full-size type."""
    return round(max(table["size"][1] for table in tables) * 1.15 + 2.2, 1)


def blanked(cell: Cell, unknown: frozenset[str]) -> Cell:
    return Cell(BLANK, "quiet", cell.key) if cell.key in unknown else cell
