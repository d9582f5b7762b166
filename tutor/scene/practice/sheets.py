"""A problem on paper: what is given, and blank tables and axes to fill in."""

import math
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from tutor.exercises.cards import Card
from tutor.exercises.flaws import MOST_ROUNDS
from tutor.exercises.views import TreeView
from tutor.model.means import Means
from tutor.model.tree import Tree
from tutor.narration import linkages
from tutor.narration.merges import TreeWords
from tutor.narration.rounds import MeansWords
from tutor.narration.text import listed, mark
from tutor.scene.axes import Scale
from tutor.scene.parts import Axis, Cell, Grid, Panel, Plot, Row, grid, layer
from tutor.scene.plane import Plane
from tutor.scene.practice import setting
from tutor.scene.practice.tables import data_table
from tutor.scene.practice.trees import first_matrix

BOX, NAME_BOX = Cell(" " * 5, "m tint"), Cell(" " * 7, "tint")
ROUNDING = "Round to two decimals."


class Block(NamedTuple):
    """Some words, and under them a row of panels with each one's share of the width."""

    lines: Sequence[str] = ()
    panels: Sequence[tuple[Panel, float]] = ()
    height: float = 0

    @property
    def row(self) -> Row:
        return Row(self.height, {str(i): share for i, (_, share) in enumerate(self.panels)})


def _tall(rows: int, roomy: bool = False) -> float:
    """The height of a table with this many rows; where the page allows, with room to write."""
    return (2.3 if roomy else 1.75) * (rows + 1) + 2


def _blank_matrix(step: int, size: int) -> Grid:
    rows = [[NAME_BOX, *[BOX] * (i + 1)] for i in range(size)]
    return grid(f"After merge {step}", [Cell(""), *[NAME_BOX] * size], rows, even=True)


def _blank_dendrogram(words: TreeWords) -> Plot:
    """As tall as any tree from this matrix could be, so that it does not tell the last height."""
    n, space = len(words.tree), words.space
    stretch = (n / 2 if space.squared else math.sqrt(n / 2)) if words.tree.linkage == "ward" else 1
    leaves = [((i + 0.5) / n, 0.0) for i in range(n)]
    return Plot(
        kind="plot",
        title="Dendrogram",
        alt="Blank axes.",
        x=Axis(label="", ticks=[(x, "___") for x, _ in leaves]),
        y=Scale(0, 1.05 * stretch * space.largest).axis(words.measure.noun, parts=10),
        layers=[layer("dot", leaves, ".", "small")],
    )


def tree_sheet(tree: Tree) -> list[Block]:
    words, n = TreeWords(tree), len(tree)
    task = (
        f"Cluster these {n} objects by {linkages.title(tree.linkage)}. For each merge, circle the "
        "closest pair, record it, and fill in the next matrix. Then draw the dendrogram, with the "
        f"objects in an order in which no branches cross. {ROUNDING}"
    )
    given: list[tuple[Panel, float]] = [(first_matrix(words), 2)]
    if variables := tree.space.variables:
        task += f" The matrix holds the {words.measure.title} between the rows of the data."
        given.insert(0, (data_table(variables, words.names.short), 1))
    blocks = [Block([task], given, _tall(n) - 1)]
    waiting = [_blank_matrix(step, n - step) for step in range(1, n - 1)]
    while waiting:
        row = [waiting.pop(0)]
        while waiting and sum(table["size"][0] for table in [*row, waiting[0]]) <= 58:
            row.append(waiting.pop(0))
        shares = [(table, table["size"][0]) for table in row]
        height = _tall(len(row[0]["rows"]), n < 7)
        for table in row:
            table["size"] = (table["size"][0], row[0]["size"][1])  # One size of type for all.
        blocks.append(Block((), shares, height))
    heads = [Cell(text, "head") for text in ("merge", "joins", "with", "height")]
    merges = [[Cell(str(step), "head"), BOX, BOX, BOX] for step in range(1, n)]
    record = grid("The merges", heads, merges, even=True)
    return [*blocks, Block((), [(record, 1), (_blank_dendrogram(words), 1.3)], 19 if n > 5 else 26)]


def cuts_sheet(trees: Sequence[Tree]) -> list[Block]:
    lines = [f"Under {linkages.title(tree.linkage)}: {'_' * 20} and {'_' * 20}" for tree in trees]
    return [
        Block(["Cut each of your dendrograms into two clusters, and list their members."], (), 0.6),
        *(Block([line], (), 1) for line in lines),
        Block(["Do the cuts agree? Say why, from the way each linkage fills in a new row."], (), 4),
    ]


def means_sheet(run: Means) -> list[Block]:
    words, n = MeansWords(run), len(run.labels)
    names, plane = words.names.short, Plane(run.variables, 1.3)
    task = (
        f"Run k-means with k = {run.k}. The centroids start on "
        f"{listed(names[i] for i in run.start.objects)}, in that order. In each round, work out "
        "the Euclidean distance from each object to each centroid, and give the object to the "
        "nearest. Stop if no object changed cluster; otherwise work out the new centroids. You may "
        f"not need every round. {ROUNDING}"
    )
    dots = [layer("dot", plane.points), *plane.names(names, "." * n)]
    given: list[tuple[Panel, float]] = [
        (data_table(run.variables, names), 1),
        (plane.plot("The objects", "A scatter plot.", dots), 2),
    ]
    clusters = [str(c + 1) for c in range(run.k)]

    def blank(title: str, columns: Sequence[str], rows: Sequence[str]) -> Grid:
        heads = [Cell(""), *(Cell(text, "head") for text in columns)]
        cells = [[Cell(name, "head"), *[BOX] * len(columns)] for name in rows]
        return grid(title, heads, cells, even=True)

    def round_tables(turn: int) -> list[tuple[Panel, float]]:
        table = blank(f"Round {turn}", [*(f"to {c}" for c in clusters), "cluster"], names)
        centroids = blank("New centroids", words.variables, clusters)
        centroids["size"] = (centroids["size"][0], table["size"][1])
        return [(table, table["size"][0]), (centroids, centroids["size"][0])]

    rounds = [
        Block((), round_tables(turn) + round_tables(turn + 1), _tall(n, n < 8) - 0.5 * (n > 8))
        for turn in range(1, MOST_ROUNDS, 2)
    ]
    end = Block(["k-means stops in round ______, with the clusters ________________________."])
    return [Block([task], given, 17), *rounds, end]


def asked(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.form != "rest"]


def stage_block(cards: Sequence[Card]) -> Block:
    cut = (card for card in cards if isinstance(card.view, TreeView) and card.view.cut)
    stage = setting(next(cut, cards[0]).view)
    [(height, slots)] = stage["layout"]
    panels = [(stage["panels"][slot], share) for slot, share in slots.items() if slot != "found"]
    return Block((), panels, height)


def question_sheet(cards: Sequence[Card]) -> list[Block]:
    """Questions that all look at one stage, each with room to work."""
    blocks = [stage_block(cards)]
    for place, card in enumerate(asked(cards), 1):
        options = [f"({a})  {o.text}" for a, o in zip(ascii_lowercase, card.options.values())]
        digits = 3 if card.topic in ("cosine", "pearson") else 2
        prompt = card.prompt + f" Round to {digits} decimals." * (card.skill == "distance")
        prompt += " Give a reason." * (card.skill == "linkage")
        room = 13 if card.skill in ("distance", "linkage") else 1 if options else 4
        blocks.append(Block([f"{mark(f'{place}.', 'b')} {prompt}", *options], (), room))
    return blocks
