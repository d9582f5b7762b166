"""The words of a hierarchical run: a start, and three beats for each merge."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from tutor import limits
from tutor.engine.arrays import at_most
from tutor.engine.linkages import RULES
from tutor.measures.player.words import DistanceWords
from tutor.methods.agglomerative.linkage import Merging
from tutor.methods.agglomerative.player.closest import ClosestPairs
from tutor.methods.agglomerative.recording import HierarchicalRecording
from tutor.text.calculations import MOST_TERMS, Calculation, Line, mean_of, worked
from tutor.text.names import keyed
from tutor.text.numbers import apart, look_in_order, number, value_of
from tutor.text.sentences import Sentence, bold, capital, listed, mark, paragraphs, say

BEATS = ("Find the closest pair", "Delete P and Q, add PQ", "Update the distances")
ALGORITHM = (
    "Start with each object as a cluster of its own.",
    "Find the closest pair of clusters, P and Q.",
    "Merge them: delete their rows and columns, and add a row and column for PQ.",
    "Work out the entries of PQ by the linkage's rule.",
    "Repeat from 2 until one cluster is left.",
)
LEAST_RISE = "Find the pair of clusters, P and Q, whose merge raises the SSE least."
MOST_CALCULATIONS = 30

SIZES = {
    "none": "",
    "P and Q": "Here p and q are the numbers of objects in P and Q.",
    "all three": "Here p, q and k are the numbers of objects in P, Q and K.",
}


class HierarchicalWords:
    def __init__(self, recording: HierarchicalRecording, lane: int = 0) -> None:
        self.lane = lane
        self.recording = recording
        self.hierarchy = recording.hierarchy
        self.space = recording.space
        self.linkage = recording.linkage
        self.measure = DistanceWords(recording.space)
        self.names, self.noun = self.measure.names, self.measure.noun
        self.name = cache(self._name)
        self.spelled_out = cache(self._spelled_out)
        self.coloured_names = cache(self._coloured_names)
        self.level = cache(self._level)
        self._when = cache(self._when_worked_out)
        self.clusters = cache(self.hierarchy.clusters)
        self.ties = cache(self._ties)
        self.others = cache(self._others)
        self.workings: dict[tuple[int, int], Calculation] = {}
        """Those of the new rows that frames show. Their notes use them again."""
        self._deciding = lru_cache(1)(self._deciding_members)  # A note asks twice.
        self.near_miss = cache(self._near_miss)
        self.closest = cache(ClosestPairs(recording.hierarchy, self.clusters).before)
        self.title = capital(recording.linkage.title)
        self.best = "largest" if self.space.is_similarity else "smallest"
        self.place = "similarity" if self.space.is_similarity else "height"
        self.needs_members = recording.linkage.name not in RULES

    def _name(self, cluster: int) -> str:
        """A key has the number of its merge. The second run of a comparison has C1′, and so on."""
        number = f"{self.hierarchy.step_of(cluster)}{'′' * self.lane}"
        return self.names.cluster(self.hierarchy.members(cluster), number)

    def _spelled_out(self, cluster: int) -> str:
        """Its name where no table, and so no key, is on show."""
        return self.names.cluster(self.hierarchy.members(cluster))

    def _ties(self, step: int) -> tuple[int, list[list[int]]]:
        """How many other pairs were as close, and a list of up to 120 of them."""
        if len(self.recording) <= limits.PLAYER_OBJECTS:  # A player asks this of every step.
            distances = [self.hierarchy.distance(*pair) for pair in self.closest(step)[:2]]
            if len(distances) < 2 or not at_most(
                distances[1], self.hierarchy.height[self.hierarchy.made(step)]
            ):
                return 0, []
        pairs = self.hierarchy.ties(step)
        return len(pairs), pairs[:120].tolist()

    def _others(self, step: int, most: int) -> list[int]:
        """The clusters that the new row has entries for; of too many, the nearest."""
        new = self.hierarchy.made(step)
        others = self.clusters(step).copy()
        others.remove(new)
        if len(others) <= most:
            return others
        distances = self.hierarchy.rows[new][self.hierarchy.places[others]]
        return [others[i] for i in np.argsort(distances, kind="stable")[:most].tolist()]

    def _coloured_names(self, step: int) -> tuple[str, str, str]:
        """The names of P, Q and PQ, in their colours."""
        (p, q), new = self.hierarchy.merged(step), self.hierarchy.made(step)
        return mark(self.name(p), "p"), mark(self.name(q), "q"), mark(self.name(new), "n")

    def shown(self, height: float) -> float:
        return self.space.shown(height)

    def _level(self, cluster: int) -> str:
        return number(self.space.shown(self.hierarchy.height[cluster]))

    def pair(self, a: int, b: int) -> str:
        return f"{self.spelled_out(a)} with {self.spelled_out(b)}"

    def both(self, a: int, b: int) -> str:
        return f"{self.spelled_out(a)} and {self.spelled_out(b)}"

    def pair_as_in_tables(self, a: int, b: int) -> str:
        """Such as "C1 with Rome", for use in a table or beside one."""
        return keyed(f"{self.name(a)} with {self.name(b)}", self.name(a), self.name(b))

    def key(self, step: int, beat: int) -> list[Sentence]:
        """What each name such as C1 stands for, where no table is on show to say it."""
        clusters = {*self.clusters(step - 1), *self.clusters(step if beat else step - 1)}
        return self.key_to(sorted(clusters))

    def key_to(self, clusters: Sequence[int]) -> list[Sentence]:
        return [say(f"{line}.") for line in keyed("", *map(self.name, clusters)).key]

    def label(self, step: int) -> str:
        return f"Merge {step} of {len(self.recording) - 1}" if step else "Start"

    # The beats

    def start(self) -> list[Sentence]:
        taken = ""
        if self.linkage.on_squares and self.space.variables is None:
            taken = (
                f"This takes the entries to be straight-line {self.measure.nouns} between points."
            )
        meaning = say(self.linkage.meaning(self.measure), taken)
        if not self.has_meaning:
            meaning = say(
                self._no_centres(), f"The formula of {self.linkage.title} can still be worked."
            )
        return paragraphs(
            f"Each of the {len(self.recording):,} objects starts as a cluster of its own. "
            f"The matrix holds the {self.noun} between every two of them. "
            "Its upper half would only repeat the lower half.",
            meaning,
        )

    @property
    def has_meaning(self) -> bool:
        """A formula on squares speaks of centres, which only straight-line distances have."""
        return not self.linkage.on_squares or self.space.has_centres

    @property
    def formula(self) -> list[Line]:
        """The update formula, to print with a question, since books give it on several scales."""
        space, formula = self.space, self.linkage.formula_on_squares
        if not formula:
            return []
        entries = "The entries are the distances d, so take the root."
        if space.squared:
            entries = "The entries are the squares d², so take no root."
        elif space.is_similarity:
            top = number(space.self_similarity)
            entries = (
                f"A distance d is {top} minus the similarity, "
                f"and the new similarity is {top} minus the root."
            )
        return [
            say("When clusters P and Q merge, the entry for any other cluster K comes from this:"),
            Calculation("d²(PQ, K)", (("=", formula),), formula.value),
            say(SIZES[self.linkage.counts_sizes_of], entries),
        ]

    @property
    def no_centres(self) -> str:
        return (
            f"These clusters have no centres, but the formula of {self.linkage.title} still runs."
        )

    def _no_centres(self) -> str:
        space = self.space
        if space.measured:
            return (
                f"The {space.measure.title} is not a straight-line distance, "
                "so no entry is measured between centres."
            )
        if space.is_similarity:
            return (
                f"Similarities s are turned into distances, {number(space.self_similarity)} − s, "
                "but there are no centres here."
            )
        return say(
            f"No points have exactly these straight-line {self.measure.nouns}"
            f"{self._broken_triangle()}, so the clusters have no centres.",
            "Rounding may be the only cause." if space.flatness < 0.002 else "",
        )

    def _broken_triangle(self) -> str:
        """For a small matrix, three printed distances that break the triangle inequality."""
        if self.space.squared or len(self.recording) > 15:
            return ""
        d = [[value_of(number(x)) for x in row] for row in self.space.matrix]
        triangles = [(d[a][b], d[a][c], d[c][b]) for a, b, c in permutations(range(len(d)), 3)]
        long, one, other = max(triangles, key=lambda t: t[0] - t[1] - t[2], default=(0, 0, 0))
        if long <= (one + other) * 1.01:
            return ""
        return (
            f" (a detour cannot be shorter, yet {number(long)} > {number(one)} + {number(other)})"
        )

    def found(self, step: int) -> str:
        (p, q, _), level = self.coloured_names(step), bold(self.level(self.hierarchy.made(step)))
        if step == len(self.recording) - 1:
            return f"Only {p} and {q} are left. Their {self.noun} is {level}."
        return f"The {self.best} {self.noun} is {level}, between {p} and {q}."

    def find(self, step: int) -> list[Sentence]:
        if step == len(self.recording) - 1:
            return paragraphs(self.found(step))
        remark = ""
        if self.hierarchy.height[self.hierarchy.made(step)] == 0 and not self.space.is_similarity:
            remark = (
                "A 0 off the diagonal is a real distance: the measure cannot tell the two apart."
            )
        elif self.linkage.remark_on_finding and step <= 2:
            remark = self.linkage.remark_on_finding(f"{self.best} {self.noun}")
        closest = "" if self.ties(step)[0] else "They are the closest pair."
        found = say(
            "Leave out the diagonal.", self.found(step), closest, remark, self.near_miss(step)
        )
        return paragraphs(found, self.tie(step))

    def _tied(self, step: int, most: int) -> str:
        size, pairs = self.ties(step)
        others = [self.pair_as_in_tables(a, b) for a, b in pairs[:most]]
        if size > most:
            others[-1] = f"{size - most + 1:,} more pairs" if most > 1 else f"{size:,} other pairs"
        alike = f"{'is' if size == 1 else 'are'} just as close"
        if self.recording.has_sse:  # Their centroids need not be as close.
            alike = "would raise the SSE just as little"
        return f"{bold('It is a tie')}: {listed(others)} {alike}."

    def tie(self, step: int) -> str:
        if not self.ties(step)[0]:
            return ""
        rule = "The tutor takes the pair that comes first in the input."
        return say(
            self._tied(step, 3),
            "This run follows your choice." if step in self.recording.choices else rule,
            "Another choice is just as right, and may give another tree.",
        )

    def short_tie(self, step: int) -> str:
        return say(self._tied(step, 1), "Any of them is right.") if self.ties(step)[0] else ""

    def _near_miss(self, step: int) -> str:
        """Where rounding makes another entry look as small, say that it is not."""
        if not 1 < len(self.recording) - step <= 20 or self.ties(step)[0]:
            return ""
        height = self.hierarchy.height[self.hierarchy.made(step)]
        a, b = self.closest(step)[1]
        if look_in_order(self.shown(height), self.recording.entry(a, b)):
            return ""
        other, best = apart(self.recording.entry(a, b), self.shown(height))
        return (
            f"{self.pair_as_in_tables(a, b)} only looks as close: "
            f"with more digits it is {other}, against {best}."
        )

    def merging(self, step: int) -> str:
        (p, q, pq), level = self.coloured_names(step), bold(self.level(self.hierarchy.made(step)))
        return f"Merge {p} and {q} into {pq}. They join at {self.place} {level}."

    def join(self, step: int) -> list[Sentence]:
        pq = self.coloured_names(step)[2]
        return paragraphs(
            say(
                self.merging(step),
                f"Delete their rows and columns. Add one row and column for {pq}.",
            ),
            self.inversion(step),
            "This merge raises the SSE by ΔSSE." if self.recording.has_sse else "",
        )

    def sse_rise(self, step: int) -> list[Calculation]:
        """The calculation of the rise in SSE from the height, where the linkage measures it."""
        if not self.recording.has_sse:
            return []
        height, squared = self.hierarchy.height[self.hierarchy.made(step)], self.space.squared
        return [
            worked(
                "ΔSSE",
                self.space.sse_rise(height),
                lambda show: [(show(height) if squared else show(height).squared) / show(2)],
            )
        ]

    def inversion(self, step: int) -> str:
        if not self.hierarchy.is_inversion(new := self.hierarchy.made(step)):
            return ""
        other, tall = sorted(self.hierarchy.parts[new], key=self.hierarchy.height.__getitem__)
        now, then = apart(*(self.shown(self.hierarchy.height[c]) for c in (new, tall)))
        why = "The formula can make a new cluster closer to another than its parts were."
        if self.space.has_centres:
            why = (
                f"The centre of {self.name(tall)} is nearer to {self.name(other)} "
                "than its own two parts were to each other."
            )
        return (
            f"{bold('This is an inversion')}: the join, at {now}, "
            f"is drawn below that of {self.name(tall)}, at {then}. It is no mistake. {why}"
        )

    def recipe(self, step: int) -> str:
        n_p, n_q = (self.hierarchy.size[c] for c in self.hierarchy.merged(step))
        return self.linkage.recipe(Merging(self.measure, *self.coloured_names(step), n_p, n_q))

    def update(self, step: int) -> list[Sentence]:
        if step == len(self.recording) - 1:
            return paragraphs(
                f"All {len(self.recording):,} objects are in one cluster, "
                "so there is nothing left to update. "
                "The dendrogram is finished. It shows who merged, and at what level."
            )
        rest = "The other entries stay as they were." if len(self.recording) - step > 2 else ""
        return [say(self.recipe(step), rest)]

    def headline(self, step: int, beat: int) -> Sentence:
        """A beat in one sentence that needs no matrix."""
        if step == 0:
            return say("Each object starts as a cluster of its own.")
        (p, q, pq), new = self.coloured_names(step), self.hierarchy.made(step)
        level = bold(self.level(new))
        if beat == 0 and self.ties(step)[0]:
            return say(f"The closest pair is {p} and {q}, at {level}, in a tie.")
        if beat == 0:
            return say(f"The closest pair is {p} and {q}, at {level}.")
        if beat == 2 and step < len(self.recording) - 1:
            [nearest] = self.others(step, 1)
            entry = number(self.recording.entry(new, nearest))
            return say(f"No cluster is closer to {pq} than {self.name(nearest)}, at {entry}.")
        if self.hierarchy.is_inversion(new):
            return say(f"{p} and {q} merge as {pq}, at {level}: an inversion.")
        return say(f"{p} and {q} merge as {pq}, at {level}.")

    def beside_tree(self, step: int, beat: int) -> Sentence:
        """A beat for a slide that shows only the tree, and so has no key to a name such as C1."""
        (p, q), new = self.hierarchy.merged(step), self.hierarchy.made(step)
        both = f"{mark(self.spelled_out(p), 'p')} and {mark(self.spelled_out(q), 'q')}"
        level = bold(self.level(new))
        if beat == 0:
            tie = ", in a tie" if self.ties(step)[0] else ""
            return say(f"The closest pair is {both}, at {level}{tie}.")
        if beat == 2 and step < len(self.recording) - 1:
            [nearest] = self.others(step, 1)
            name, entry = self.spelled_out(nearest), number(self.recording.entry(new, nearest))
            return say(f"No cluster is closer to the new one than {name}, at {entry}.")
        inversion = ": an inversion" if self.hierarchy.is_inversion(new) else ""
        return say(f"They merge at {level}{inversion}.")

    def new_entry(self, new: int, k: int) -> Calculation:
        if (new, k) not in self.workings:
            self.workings[new, k] = self._new_entry(new, k)
        return self.workings[new, k]

    def _new_entry(self, new: int, k: int) -> Calculation:
        name = self.measure.entry(mark(self.name(new), "n"), self.name(k))
        entry = self.recording.between(new, k)
        return worked(
            name, self.recording.entry(new, k), lambda show: self.linkage.working(entry, show)
        )

    def explain(self, step: int, by_centroids: list[Line] | None = None) -> list[Line]:
        """A whole step, for reading without the player. The formula follows any `by_centroids`."""
        if step == 0:
            calculations = (
                self.measure.explain_all(len(self.recording)) if len(self.recording) <= 8 else []
            )
            return [self.measure.summary, *(by_centroids or self.start()), *calculations]
        new, others = self.hierarchy.made(step), self.others(step, MOST_CALCULATIONS)
        lines = by_centroids or [*self.find(step), *self.join(step), *self.sse_rise(step)]
        if by_centroids and others:
            lines.append(
                say(
                    "The update formula is another way to the same merges. "
                    "It uses the matrix alone."
                )
            )
        lines += [*self.update(step), *(self.new_entry(new, k) for k in others)]
        if (left := len(self.recording) - step - 1) > len(others):
            lines.append(
                say(f"These are the nearest {len(others)} of the {left:,} other clusters.")
            )
        return [*lines, *self.left_unnamed([new])]

    # Single numbers

    def holds(self, cluster: int) -> Sentence:
        members = self.hierarchy.members(cluster)
        if len(members) == 1:
            return say(f"{self.recording.labels[cluster]} is a single object.")
        return say(
            f"{self.name(cluster)} holds {len(members):,} objects: {self.names.roll(members)}."
        )

    def left_unnamed(self, clusters: Sequence[int]) -> list[Sentence]:
        """List the members of each cluster whose name is too short to show them all."""
        return [
            self.holds(c) for c in clusters if self.names.is_cut_short(self.hierarchy.members(c))
        ]

    def formed(self, cluster: int) -> Sentence:
        step, both = self.hierarchy.step_of(cluster), self.both(*self.hierarchy.parts[cluster])
        joined = f"Merge {step} joined {both} at {self.level(cluster)}"
        if not self.recording.has_sse:
            return say(f"{joined}, then the {self.best} {self.noun} between two clusters.")
        rise = number(self.space.sse_rise(self.hierarchy.height[cluster]))
        return say(
            f"{joined}. It raised the SSE by {rise}, the least possible at that step.",
            self.height_rule,
        )

    @property
    def height_rule(self) -> str:
        if not self.recording.has_sse:
            return ""
        if self.space.squared:
            return "The height is twice the rise in SSE."
        return "The height is the square root of twice the rise in SSE."

    def height_working(self, cluster: int) -> list[Line]:
        """The calculation of the entry that is this cluster's height."""
        lines = self.origin(*self.hierarchy.parts[cluster], in_depth=False)
        return [line for line in lines if isinstance(line, Calculation)]

    def sources(self, a: int, b: int) -> list[tuple[int, int]]:
        """The entries from which this one was worked out."""
        new, k = (a, b) if a > b else (b, a)
        if a == b or new not in self.hierarchy.parts:
            return []
        if self.needs_members:
            members = self.hierarchy.members
            return [(i, j) for i in members(new)[:15] for j in members(k)[:15]]
        p, q = self.hierarchy.parts[new]
        return [(k, p), (k, q), (p, q)] if self.linkage.on_squares else [(k, p), (k, q)]

    def origin(self, a: int, b: int, in_depth: bool = True) -> list[Line]:
        """Where the entry for any two clusters that exist together came from."""
        new, k = (a, b) if a > b else (b, a)
        if a == b:
            return [self.measure.diagonal()]
        if new not in self.hierarchy.parts:
            return self.measure.explain(k, new, in_depth)
        working = self.workings.get((new, k)) or self._new_entry(new, k)
        return [self._when(new), working.in_colour(False), *self._from_members(new, k, in_depth)]

    def _when_worked_out(self, new: int) -> Sentence:
        return say(
            f"This was worked out at merge {self.hierarchy.step_of(new)}, "
            f"when {self.both(*self.hierarchy.parts[new])} became {self.name(new)}."
        )

    def deciding_pair(self, a: int, b: int) -> tuple[int, int]:
        """A member of each whose distance is the entry, where the linkage looks at one pair.

        Of several such pairs it is the same one either way round, so words and plots agree.
        """
        return self._deciding(a, b) if a > b else self._deciding(b, a)[::-1]

    def _deciding_members(self, a: int, b: int) -> tuple[int, int]:
        pairs = self.recording.between(a, b).cross_pairs
        place = pairs.argmin() if self.linkage.over_pairs is np.min else pairs.argmax()
        i, j = divmod(int(place), pairs.shape[1])
        return self.hierarchy.members(a)[i], self.hierarchy.members(b)[j]

    def _from_members(self, new: int, k: int, in_depth: bool) -> list[Line]:
        size, name = self.hierarchy.size[new] * self.hierarchy.size[k], self.linkage.over_pairs_name
        if self.linkage.looks_at == "one pair":
            i, j = (self.names.short[m] for m in self.deciding_pair(new, k))
            return [say(f"In the first matrix it is the entry for {i} and {j}.")]
        if self.needs_members:
            nouns = self.measure.nouns
            return [
                say(f"It is the {name} of the {size:,} {nouns} between the two clusters' members.")
            ]
        if in_depth and self.linkage.over_pairs is np.mean and 2 < size <= MOST_TERMS:
            values = self.space.shown(self.recording.between(new, k).cross_pairs).ravel()
            return [mean_of(f"{name} of all {size} pairs", values, self.recording.entry(new, k))]
        return []
