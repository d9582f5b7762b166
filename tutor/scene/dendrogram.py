"""The dendrogram. Leaves and axes are fixed from the finished run, so it grows in place."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from tutor.engine.arrays import as_small
from tutor.exercises.views import entry_key
from tutor.narration.merges import TreeWords
from tutor.narration.numbers import number
from tutor.narration.text import colour, count
from tutor.scene.axes import Scale, round_values
from tutor.scene.parts import Axis, Label, Layer, Plot, Point, layer
from tutor.scene.story import Notes

MOST_LEAF_NAMES = 60


class Dendrogram:
    def __init__(
        self,
        words: TreeWords,
        notes: Notes,
        tallest: float | None = None,
        order: Sequence[int] | None = None,
    ) -> None:
        """`order` lists the leaves, where it is not to be that of the finished tree."""
        self.words, self.record, self.space, self.notes = words, words.record, words.space, notes
        record, n = self.record, words.record.n
        self.scale = Scale(0, (tallest or max(record.height) or 1) * 1.14)
        self.order = order or record.leaves
        places = {leaf: place for place, leaf in enumerate(self.order)}
        x = [(places[i] + 0.5) / n for i in range(n)]
        for p, q in record.parts.values():
            x.append((x[p] + x[q]) / 2)
        self.joints: list[Point] = [(round(a, 5), self.scale(h)) for a, h in zip(x, record.height)]
        self.leaves, self.forks = self.joints[:n], self.joints[n:]
        self.links = [self._link(c) for c in record.parts]
        short = words.names.short
        self.names = (
            [(self.leaves[i][0], short[i]) for i in self.order] if n <= MOST_LEAF_NAMES else []
        )
        self.turned = n <= 15 and sum(map(len, short)) > 4 * n
        self.y = self.scale.axis(words.measure.noun, lambda h: number(self.space.shown(h), 4))

    def _link(self, cluster: int) -> list[Point]:
        left, right = (self.joints[part] for part in self.record.parts[cluster])
        y = self.joints[cluster][1]
        return [left, (left[0], y), (right[0], y), right]

    @cached_property
    def _tips(self) -> tuple[list[str], list[str]]:
        leaves = [self.words.holds(i) for i in range(self.record.n)]
        return leaves, [self.words.formed(c) for c in self.record.parts]

    @cached_property
    def _levels(self) -> Axis:
        """Minitab's similarity level, which goes on below 0 where a merge is above every entry."""
        lowest = self.space.similarity_level(self.scale.high)
        levels = round_values(lowest, 100, 6) if self.space.largest else []
        ticks = [(self.scale(self.words.tree.height_at(v)), f"{number(v)}%") for v in levels]
        return Axis(label="similarity level", ticks=ticks)

    def spread(self, roles: Mapping[int, str], drawn: int) -> tuple[str, str]:
        """The role of each leaf and each link: a cluster's role covers all that is inside it."""
        n = self.record.n
        all_roles = ["."] * (n + drawn) + [" "] * (n - 1 - drawn)
        for cluster, role in sorted(roles.items(), reverse=True):
            inside = [cluster]
            for part in inside:
                all_roles[part] = role
                inside += self.record.parts.get(part, ())
        return "".join(all_roles[:n]), "".join(all_roles[n:])

    def height_label(self, cluster: int, role: str) -> Label:
        note = self.notes.add(
            f"h{cluster}",
            lambda: [self.words.formed(cluster)],
            [entry_key(*self.record.parts[cluster])],
        )
        return Label(*self.joints[cluster], self.words.level(cluster), role, "ne", note)

    def plot(
        self, drawn: int, roles: Mapping[int, str], newest: int | None = None, levels: bool = False
    ) -> Plot:
        """The first `drawn` merges, with the `newest` picked out."""
        record, n = self.record, self.record.n
        leaves, links = self.spread(roles, drawn)
        size = "tiny" if n > MOST_LEAF_NAMES else "small"
        dots, forks = (
            layer("dot", self.leaves, leaves, size),
            layer("dot", self.forks, links, "unseen"),
        )
        dots["tips"], forks["tips"] = self._tips
        layers: list[Layer] = [layer("line", self.links, links, "thin" * (n > 30)), dots, forks]
        labelled = range(n, n + drawn) if n <= 7 else [newest] if newest else []
        if newest:
            layers.append(layer("line", [self.links[newest - n]], "n", "bold"))
        heights = [self.height_label(c, "n" if c == newest else "m") for c in labelled]
        layers.append(layer("text", heights))

        told = range(n + drawn)[n:][-12:]
        joins = "; ".join(
            f"{self.words.pair(*record.parts[c])} at {self.words.level(c)}" for c in told
        )
        last = f", the last {len(told)} being" if drawn > len(told) else ""
        plot = Plot(
            kind="plot",
            title="Dendrogram",
            alt=f"A dendrogram of {n:,} objects with {count(drawn, 'merge')} "
            f"drawn{last}{joins and ': '}{joins}.",
            x=Axis(
                label="",
                ticks=self.names,
                roles="".join(leaves[i] for i in self.order) if self.names else "",
            ),
            y=self.y,
            layers=layers,
            turned=self.turned,
        )
        if levels and not self.space.top:
            plot["second"] = self._levels
        return plot

    def finished(self, cut: Sequence[int] | None, height: float | None = None) -> Plot:
        """The whole tree. A cut colours its clusters, and is drawn if a level line can show it."""
        record = self.record
        plot = self.plot(record.n - 1, {c: colour(i) for i, c in enumerate(cut or ())}, levels=True)
        if cut and height is None:
            kept = max(record.reach[c] for c in cut)
            undone = min(
                (record.reach[record.parent[c]] for c in cut if c in record.parent),
                default=self.scale.high,
            )
            height = None if as_small(undone, kept) else (kept + undone) / 2
        if height is not None:
            y = min(self.scale(height), 1)
            plot["layers"].append(layer("line", [[(0, y), (1, y)]], ".", "dashed"))
        return plot
