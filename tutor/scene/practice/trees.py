"""The matrices and the dendrogram of a hierarchical exercise."""

from collections.abc import Mapping, Sequence

from tutor.exercises.views import MergeView, TreeView, entry_key
from tutor.narration.merges import TreeWords
from tutor.narration.numbers import number
from tutor.narration.text import capital, count
from tutor.scene.dendrogram import Dendrogram
from tutor.scene.parts import Cell, Grid, Label, Panel, Plot, Row, grid, layer
from tutor.scene.practice.settings import BLANK, Setting, height_for
from tutor.scene.story import Notes


def _growing(words: TreeWords, step: int) -> Dendrogram:
    """Laid out from the merges made so far: the finished tree's leaves and axis would tell."""
    record = words.record
    order = [
        leaf
        for c in record.clusters(step)
        for leaf in sorted(record.members(c), key=record.start.__getitem__)
    ]
    tallest = max(words.space.largest, *record.height[: record.n + step])
    return Dendrogram(words, Notes(), tallest, order)


def _height_label(tree: Dendrogram, c: int, drawn: Sequence[int]) -> Label:
    """Above its join; or inside its longer leg, where the next join up would run through it."""
    (x, y), parent = tree.joints[c], tree.record.parent.get(c, -1)
    above = tree.joints[parent][1] - y if parent in drawn else 1
    leg, foot = min((tree.joints[part] for part in tree.record.parts[c]), key=lambda at: at[1])
    if 0 <= above < min(0.11, y - foot):
        return Label(leg, y, tree.words.level(c), "m", "se" if leg < x else "sw")
    return Label(x, y, tree.words.level(c), "m", "ne")


def drawing(tree: Dendrogram, drawn: int, roles: Mapping[int, str]) -> Plot:
    """The first merges with their heights, and no trace of the others."""
    plot, made = tree.plot(drawn, roles), list(tree.record.parts)[:drawn]
    leaves, links = tree.spread(roles, drawn)
    plot["layers"] = [
        layer("line", tree.links[:drawn], links[:drawn]),
        layer("dot", tree.leaves, leaves, "small"),
        layer("text", [_height_label(tree, c, made) for c in made]),
    ]
    plot["alt"] += f" The leaves, in order: {', '.join(name for _, name in tree.names)}."
    return plot


def triangle(
    words: TreeWords,
    title: str,
    clusters: Sequence[int],
    roles: Mapping[int, str] | None = None,
    unknown: frozenset[str] = frozenset(),
) -> Grid:
    roles = roles or {}

    def cell(a: int, b: int) -> Cell:
        key = entry_key(a, b)
        if a == b:
            return Cell(number(words.tree.entry(a, b)), "quiet", key)
        own = [roles[c] for c in (a, b) if c in roles]
        role = "least" if len(own) == 2 else f"{own[0]} tint" if own else ""
        return Cell(BLANK if key in unknown else number(words.tree.entry(a, b)), role, key)

    heads = [Cell(words.name(c), f"head {roles.get(c, '')}".strip()) for c in clusters]
    rows = [[heads[i], *(cell(a, b) for b in clusters[: i + 1])] for i, a in enumerate(clusters)]
    return grid(title, [Cell(""), *heads], rows, even=True)


def first_matrix(words: TreeWords) -> Grid:
    title = f"{capital(words.measure.nouns)} between the objects"
    return triangle(words, title, words.record.clusters(0))


def _schedule(words: TreeWords, step: int) -> Grid:
    made = list(words.record.parts)[:step]
    rows = [
        [Cell(str(s), "head"), Cell(words.pair(*words.record.parts[c])), Cell(words.level(c))]
        for s, c in enumerate(made, 1)
    ]
    columns = [Cell(text, "head") for text in ("merge", "joined", "at")]
    return grid("Your merges so far", columns, rows)


def merge_setting(view: MergeView) -> Setting:
    words, step, record = view.words, view.step, view.words.record
    first, clusters, roles = first_matrix(words), record.clusters(step), {}
    panels: dict[str, Panel] = {"before": first}
    if view.unknown:
        (p, q), new = record.merged(step), record.made(step)
        roles = {new: "n", p: "p", q: "q"}
        if words.tree.linkage != "pairwise_median":
            before = record.clusters(step - 1)
            title = f"Before: {len(before)} clusters"
            panels["before"] = triangle(words, title, before, {p: "p", q: "q"})
        title = f"After: {count(len(clusters), 'cluster')}"
        panels["after"] = triangle(words, title, clusters, {new: "n"}, view.unknown)
    elif step:
        if len(clusters) > 1:
            title = f"{capital(words.measure.nouns)} between the {len(clusters)} clusters"
            panels["before"] = triangle(words, title, clusters)
        panels["after"] = _schedule(words, step)
    panels["growing"] = drawing(_growing(words, step), step, roles)
    matrices, height = {"before": 1.0, "after": 1.0}, min(height_for(first), 23)
    if first["size"][0] <= 24:
        layout = [Row(max(height, 14), {**matrices, "growing": 1.05})]
    else:
        layout = [Row(height, matrices), Row(14, {"growing": 1})]
    return Setting(layout=layout, panels=panels, summary=words.summary)


def tree_setting(view: TreeView) -> Setting:
    words, tree = view.words, Dendrogram(view.words, Notes())
    plot = drawing(tree, words.record.n - 1, {})
    if view.cut is not None:
        y = tree.scale(view.cut)
        plot["layers"].insert(0, layer("line", [[(0, y), (1, y)]], "q", "dashed"))
    if not view.with_matrix:
        height = 17 + 0.4 * words.record.n * plot["turned"]
        summary = " ".join(words.space.source.notes)
        return Setting(layout=[Row(height, {"tree": 1})], panels={"tree": plot}, summary=summary)
    matrix = first_matrix(words)
    layout = [Row(min(max(height_for(matrix), 16), 23), {"matrix": 1, "tree": 1})]
    return Setting(layout=layout, panels={"matrix": matrix, "tree": plot}, summary=words.summary)
