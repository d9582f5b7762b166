"""The matrix at any step: as numbers while they fit, and as a heat map until then."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial

import numpy as np

from tutor import limits
from tutor.engine.arrays import Floats
from tutor.methods.agglomerative.player.words import HierarchicalWords
from tutor.scene.axes import NO_AXIS
from tutor.scene.palette import HEAT, HEAT_OPACITIES
from tutor.scene.parts import (
    Cell,
    Grid,
    HeatDetails,
    HeatTable,
    Label,
    Layer,
    Note,
    Panel,
    Plot,
    grid,
    key_to,
    layer,
)
from tutor.scene.story import Notes
from tutor.scene.tables import (
    MOST_NUMBERS,
    ROWS_IN_PLAY,
    data_keys,
    entry_key,
    heads,
)
from tutor.text.numbers import number, numbers
from tutor.text.sentences import Sentence, capital, count, say

HALL = (48, 11)
"""The widest matrix, in ems, and the most clusters, that Present has room for."""
LONGEST_HEADS = 20
UNKNOWN = Cell("?", "n tint")
Roles = Mapping[int, str]
Entries = Callable[[int, int], Cell]
Cells = tuple[list[Cell], list[list[Cell]]]
"""A table's columns and rows, before they are measured."""


def panels_kept(objects: int) -> int | None:
    """The size of a cache of panels: no limit if a player shows every step, or else a few."""
    return None if objects <= limits.PLAYER_OBJECTS else 4


def cluster_head(words: HierarchicalWords, notes: Notes, cluster: int, role: str = "") -> Cell:
    """A cluster's name in a table. Its note lists the members."""
    note = notes.add(f"c{cluster}", lambda: [words.holds(cluster)])
    return Cell(words.name(cluster), f"head {role}".strip(), note)


class Matrices:
    def __init__(
        self,
        words: HierarchicalWords,
        notes: Notes,
        draw: Callable[[int, int], list[Layer]] | None = None,
    ) -> None:
        self.words = words
        self.recording = words.recording
        self.hierarchy = words.hierarchy
        self.notes, self.draw = notes, draw
        self.clusters = words.clusters
        # Cached, because one frame shows mostly the same cells as the next.
        self.head, self.entry = cache(partial(cluster_head, words, notes)), cache(self._entry)
        self.unmarked = cache(self._unmarked)
        self._marked = cache(self._marked_cells)
        kept = panels_kept(len(self.recording))
        self._heat = lru_cache(kept)(self._heat_before)
        self._cached_extended = lru_cache(2)(self._extended)
        self._worked_row = lru_cache(kept)(self._new_row)
        self._judged_pairs = lru_cache(kept)(self._closest_pairs)
        self.fits_a_hall = cache(self._fits_a_hall)
        self._data_keys = cache(self._keys_of_row)

    def prepare(self, merges: Sequence[int]) -> None:
        """Make the tables and heat maps of the merges whose matrices are too large for numbers."""
        large = [step for step in merges if not self.fits(step - 1)]
        words = self.words
        makers = words.closest, words.ties, self.in_new_row, self._worked_row, self._judged_pairs
        for make in makers:
            for step in large:
                make(step)
        for step in large:
            self._heat(step, True)
            self._heat(step, False)

    def fits(self, step: int) -> bool:
        """Are there few enough clusters for numbers? A large run has less room for them."""
        return len(self.recording) <= MOST_NUMBERS or len(self.recording) - step <= 6

    def _fits_a_hall(self, step: int) -> bool:
        """Can Present show the whole matrix of this merge?"""
        widest, most = HALL
        few = self.fits(step - 1) and len(self.recording) - step < most
        return few and self._cached_extended(step)["size"][0] <= widest

    def _entry(self, a: int, b: int, role: str = "") -> Cell:
        name = entry_key(a, b)
        if name not in self.notes:
            self.notes[name] = partial(self._note, max(a, b), min(a, b))
        if a == b:
            role = f"{role} quiet".strip()
        return Cell(number(self.recording.entry(a, b)), role, name)

    def _note(self, a: int, b: int) -> Note:
        n = self.hierarchy.n
        if a != b and a < n and b < n:
            sources = self._data_keys(a) + self._data_keys(b)
        else:
            sources = [entry_key(i, j) for i, j in self.words.sources(a, b)]
        small = n <= 30
        note: Note = {"lines": self.words.origin(a, b, small), "sources": sources}
        if self.draw and small and a != b:
            note["draw"] = self.draw(a, b)
        return note

    def _keys_of_row(self, i: int) -> list[str]:
        variables = self.recording.space.measured
        return data_keys([i], variables) if variables else []

    def _cells(self, clusters: Sequence[int], roles: Roles, cell: Entries) -> Cells:
        names = [self.head(c, roles.get(c, "")) for c in clusters]
        rows = [
            [names[i], *[cell(a, b) for b in clusters[: i + 1]]] for i, a in enumerate(clusters)
        ]
        return [Cell(""), *names], rows

    def triangle(
        self, title: str, clusters: Sequence[int], roles: Roles, cell: Entries | None = None
    ) -> Grid:
        return grid(title, *self._cells(clusters, roles, cell or self.entry), even=True)

    def _unmarked(self, step: int) -> Grid:
        """The matrix after this merge, with no title and nothing picked out."""
        return self.triangle("", self.clusters(step), {})

    def first(self) -> Panel:
        title = f"{capital(self.words.measure.nouns)} between the {len(self.recording):,} objects"
        if self.fits(0):
            return {**self.unmarked(0), "title": title}
        return self.heat(title, self.clusters(0), {})

    def ringed(self, step: int) -> Grid:
        """For a brief solution: the matrix from which this merge is read, with its pair ringed."""
        title = f"After merge {step - 1}" if step > 1 else capital(self.words.measure.nouns)
        columns, rows = self._cells_before(step, 0)
        return {**self.unmarked(step - 1), "title": title, "columns": columns, "rows": rows}

    def in_new_row(self, step: int) -> list[int]:
        """The clusters whose new entries are shown."""
        return self.words.others(step, MOST_NUMBERS if self.fits_a_hall(step) else ROWS_IN_PLAY)

    # Each takes the merge and its beat. With no beat, nothing is picked out: it is a question.

    def side_by_side(self, step: int, beat: int | None) -> dict[str, Grid]:
        """The matrix before, and once there is one, the matrix after. They share a scale."""
        before, after = self.before(step, beat), self.after(step, beat or 0)
        sizes = before["size"], self.after(step, 2)["size"]
        before["size"] = after["size"] = (max(s[0] for s in sizes), max(s[1] for s in sizes))
        if not beat:
            return {"before": before}
        (p, q), new = self.hierarchy.merged(step), self.hierarchy.made(step)
        joins = self.head(p).key, self.head(q).key, self.head(new).key
        return {"before": before, "after": {**after, "arrow": True, "joins": joins}}

    def with_new_row(self, step: int, beat: int | None) -> Grid:
        """One matrix, with the new row under it. Its columns hold still through the merge."""
        table = self._cached_extended(step).copy()
        if beat == 1:
            table["rows"] = self._cells_extended(step, beat)[1]
        elif not beat:
            table["title"] = self._title_before(step)
            table["columns"], table["rows"] = self._cells_before(step, beat)
            del table["joins"]
            if "key" in table:  # The new cluster's key would tell which pair merges.
                table["key"] = key_to(table["columns"])
        return table

    def heat_before(self, step: int, beat: int | None) -> Plot:
        return self._heat(step, beat is not None)

    def _heat_before(self, step: int, marked: bool) -> Plot:
        clusters, (p, q) = self.clusters(step - 1), self.hierarchy.merged(step)
        return self.heat(
            f"{len(clusters):,} clusters", clusters, {p: "p", q: "q"} if marked else {}
        )

    def before(self, step: int, beat: int | None) -> Grid:
        return grid(self._title_before(step), *self._cells_before(step, beat), even=True)

    def _title_before(self, step: int) -> str:
        return f"Before: {len(self.clusters(step - 1))} clusters"

    def _cells_before(self, step: int, beat: int | None) -> Cells:
        """Their decimals are equal already."""
        if beat is None:
            table = self.unmarked(step - 1)
            return table["columns"], table["rows"]
        return self._marked(step, beat > 0)

    def _marked_cells(self, step: int, is_merged: bool) -> Cells:
        table, (p, q) = self.unmarked(step - 1), self.hierarchy.merged(step)
        places = {cluster: i for i, cluster in enumerate(self.clusters(step - 1))}
        if is_merged:
            marked = [(c, k, tint) for c, tint in ((q, "q tint"), (p, "p tint")) for k in places]
        else:
            marked = [(a, b, "tie") for a, b in self.words.ties(step)[1]]
        columns, rows = table["columns"].copy(), [row.copy() for row in table["rows"]]
        for a, b, role in [*marked, (p, q, "least")]:
            j, i = sorted((places[a], places[b]))
            text, _, key = rows[i][j + 1]
            rows[i][j + 1] = Cell(text, f"{role} quiet" if a == b else role, key)
        for cluster, role in ((p, "p"), (q, "q")):
            i = places[cluster]
            columns[i + 1] = rows[i][0] = self.head(cluster, f"{role} gone" if is_merged else role)
        return columns, rows

    def after(self, step: int, beat: int) -> Grid:
        """The matrix that merge `step` leaves. Until the last beat its new entries are unknown."""
        clusters, new = self.clusters(step), self.hierarchy.made(step)

        def cell(a: int, b: int) -> Cell:
            return self._new(a, b, beat) if new in (a, b) else self.entry(a, b)

        return self.triangle(
            f"After: {count(len(clusters), 'cluster')}", clusters, {new: "n"}, cell
        )

    def _new(self, a: int, b: int, beat: int) -> Cell:
        return self.entry(a, b, "n tint") if beat == 2 or a == b else UNKNOWN

    def _cells_extended(self, step: int, beat: int) -> Cells:
        new, (p, q) = self.hierarchy.made(step), self.hierarchy.merged(step)
        columns, rows = self._cells_before(step, beat)
        row = [
            Cell("") if k in (p, q) else self._new(k, new, beat) for k in self.clusters(step - 1)
        ]
        return columns, [*rows, [self.head(new, "n"), *row]]

    def _extended(self, step: int) -> Grid:
        new, (p, q) = self.hierarchy.made(step), self.hierarchy.merged(step)
        title = "The old matrix, and the new row"
        extended = grid(title, *self._cells_extended(step, 2), even=True)
        extended["joins"] = self.head(p).key, self.head(q).key, self.head(new).key
        return extended

    def _has_long_names(self, step: int) -> bool:
        three = (*self.hierarchy.merged(step), self.hierarchy.made(step))
        return sum(len(self.words.name(cluster)) for cluster in three) > LONGEST_HEADS

    def legend(self, step: int) -> list[Sentence]:
        """What the new row's headings stand for, where the names are too long for them."""
        if not self._has_long_names(step):
            return []
        p, q, pq = self.words.coloured_names(step)
        return [say(f"In the table, P is {p}, Q is {q} and PQ is {pq}.")]

    def new_row(self, step: int, beat: int) -> Grid:
        """The new entries as a list, each beside the two old ones that it comes from.

        Until the last beat they are unknown. The columns hold still when they are filled in.
        """
        table = self._worked_row(step)
        if beat == 2:
            return table
        return {**table, "rows": [[*row[:-1], UNKNOWN] for row in table["rows"]]}

    def _new_row(self, step: int) -> Grid:
        p, q = self.hierarchy.merged(step)
        new, others, entry = self.hierarchy.made(step), self.in_new_row(step), self._entry
        rows = [
            [self.head(k), entry(k, p, "p tint"), entry(k, q, "q tint"), entry(k, new, "n tint")]
            for k in others
        ]
        columns = [self.head(p, "p gone"), self.head(q, "q gone"), self.head(new, "n")]
        if self._has_long_names(step):
            columns = [head._replace(text=text) for head, text in zip(columns, ("P", "Q", "PQ"))]
        title, left = "The new row", len(self.recording) - step - 1
        if len(others) < left:
            title += f": the nearest {len(others)} of {left:,}"
        return grid(title, [Cell(""), *columns], rows, even=True)

    def closest_pairs(self, step: int, judged: bool) -> Grid:
        """The smallest entries. Until `judged` they are in matrix order, to hide the answer."""
        pairs, table = self._judged_pairs(step)
        if judged:
            return table
        first = self.hierarchy.first
        in_order = sorted(zip(pairs, table["rows"]), key=lambda row: [first[c] for c in row[0]])
        rows = [
            [self.head(a), self.head(b), entry._replace(role="") if entry.role else entry]
            for (a, b), (_, _, entry) in in_order
        ]
        return {**table, "rows": rows}

    def _closest_pairs(self, step: int) -> tuple[list[tuple[int, int]], Grid]:
        (p, q), tied = self.hierarchy.merged(step), self.words.ties(step)[1]
        others = [pair for pair in self.words.closest(step) if pair != (p, q)][: ROWS_IN_PLAY - 1]
        rows = [[self.head(p, "p"), self.head(q, "q"), self.entry(p, q, "least")]]
        for a, b in others:
            entry = self.entry(a, b, "tie") if [a, b] in tied else self.entry(a, b)
            rows.append([self.head(a), self.head(b), entry])
        columns = heads("between", "and", self.words.noun)
        return [(p, q), *others], grid("The closest pairs", columns, rows)

    def heat(self, title: str, clusters: Sequence[int], roles: Roles) -> Plot:
        size = len(clusters)
        if len(self.recording) <= limits.PLAYER_OBJECTS:
            picture, table = layer("heat", clusters, ""), self._table
        else:
            sample = clusters[:: math.ceil(size / limits.PLAYER_OBJECTS)]
            places = list(range(len(sample)))
            table = self._shaded(places, self.hierarchy.matrix(sample))
            picture = layer("heat", places, "")
        picture["heat"] = table
        spots = {c: round((clusters.index(c) + 0.5) / size, 4) for c in roles}
        layers = [picture]
        if spots:
            hooks = [[(0, 1 - at), (at, 1 - at), (at, 0)] for at in spots.values()]
            names = [
                Label(at, 1 - at, self.words.name(c), roles[c], side, f"c{c}")
                for (c, at), side in zip(spots.items(), ("ne", "e"))
            ]
            if names[0].y - names[-1].y < 0.05:
                names[0] = names[0]._replace(y=min(names[0].y + 0.02, 1))
            ring = (min(spots.values()), 1 - max(spots.values()))
            layers += [
                layer("line", hooks, "".join(roles.values()), "thin"),
                layer("dot", [ring], ".", "ring"),
                layer("text", names),
            ]
        return Plot(
            kind="plot",
            title=f"{title} (stronger colour is closer)",
            alt=f"A heat map of the {self.words.measure.nouns} between {size:,} clusters.",
            x=NO_AXIS,
            y=NO_AXIS,
            layers=layers,
            aspect=1,
        )

    def _shaded(self, first: list[int], rows: Sequence[Floats] | Floats) -> HeatTable:
        share = np.minimum(np.array(rows) / (self.recording.space.largest or 1), 1)
        codes = ord("0") + np.round((len(HEAT_OPACITIES) - 1) * (1 - share) ** 2)
        shades = [row.tobytes().decode() for row in codes.astype(np.uint8)]
        return HeatTable(first=first, shades=shades, colour=HEAT, opacities=HEAT_OPACITIES)

    @cached_property
    def _table(self) -> HeatTable:
        return {**self._shaded(self.hierarchy.first, self.hierarchy.rows), "details": self._details}

    def _details(self) -> HeatDetails:
        """For the browser to say what any cell of the heat map is, by filling in a template."""
        hierarchy, space = self.hierarchy, self.recording.space
        rows = np.array(hierarchy.rows)
        known = np.isfinite(rows) & (np.arange(hierarchy.n) < np.arange(len(rows))[:, None])
        texts = np.full(rows.shape, "", dtype=object)
        texts[known] = numbers(space.shown(rows[known]))
        values = [" ".join(row[:place].tolist()).rstrip() for place, row in enumerate(texts)]
        all_clusters = range(len(hierarchy.rows))
        return HeatDetails(
            names=list(map(self.words.name, all_clusters)),
            values=values,
            templates=list(map(self._template, all_clusters)),
        )

    def _template(self, cluster: int) -> str:
        measure = self.words.measure

        def entry(row: int, verb: str) -> str:
            return measure.entry(f"{{name {row}}}", "{name column}") + f"{verb} {{entry {row}}}"

        opening = entry(cluster, " is")
        if cluster < self.hierarchy.n and self.recording.space.measured is None:
            return f"{opening}. It was given."
        if cluster < self.hierarchy.n:
            return f"{opening}. It is the {measure.title} between their rows of the data."
        source = "the members' own entries"
        if not self.words.needs_members:
            source = ", and ".join(entry(c, ", which was") for c in self.hierarchy.parts[cluster])
        return f"{opening}. It was worked out when {{name {cluster}}} formed, from {source}."
