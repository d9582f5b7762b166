"""A merge, worked again under each wrong rule."""

import math
import statistics
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any, cast

from tutor.engine.arrays import as_small
from tutor.engine.linkages import LINKAGES, ON_SQUARES, RULES
from tutor.exercises.cards import Verdict
from tutor.exercises.targets import Rounding, Slip
from tutor.model.tree import Tree
from tutor.narration.linkages import cross_pairs, title
from tutor.narration.merges import TreeWords
from tutor.narration.numbers import apart, number
from tutor.narration.text import capital, count

AIMS = {
    "single": "goes by the two members that are most alike",
    "complete": "goes by the two members that are least alike",
    "average": "takes the mean over all pairs of members",
    "weighted": "counts the two old entries equally",
    "pairwise_median": "takes the middle value over all pairs of members",
    "centroid": "has a formula on squares, with the sizes of the two merged clusters",
    "median": "has a formula on squares, in which the two merged clusters count equally",
    "ward": "has a formula on squares, with the sizes of all three clusters",
}


def _root(square: float) -> float:
    return math.sqrt(square) if square >= 0 else math.nan


def throughout(tree: Tree, linkage: str, a: int, b: int, n: Rounding) -> float:
    """The entry for two clusters, had the same merges all been worked under another linkage."""
    record, rule, shown = tree.record, cast(Any, RULES[linkage]), tree.space.shown
    power = 2 if linkage in ON_SQUARES and not tree.space.squared else 1

    @cache
    def between(young: int, old: int) -> float:
        if young < old:
            return between(old, young)
        if young not in record.parts:
            return float(shown(n(tree.entry(young, old))) ** power)
        p, q = record.parts[young]
        sizes = (record.size[c] for c in (p, q, old))
        return float(rule(between(old, p), between(old, q), between(p, q), *sizes))

    return shown(_root(between(a, b)) if power == 2 else between(a, b))


def entry_slips(words: TreeWords, step: int, k: int, n: Rounding) -> tuple[float, list[Slip]]:
    """The entry from the cluster that this merge makes to cluster `k`, as the student sees it."""
    tree, record, name = words.tree, words.record, words.name
    own, top, (p, q) = tree.linkage, tree.space.top, record.merged(step)
    n_p, n_q, n_k = record.size[p], record.size[q], record.size[k]

    def seen(value: float) -> float:
        """A distance as a similarity, where those were given; and back again."""
        return top - value if top else value

    kp, kq, pq = (seen(n(tree.entry(a, b))) for a, b in ((k, p), (k, q), (p, q)))
    members = {
        (i, j): n(tree.entry(i, j))
        for i in record.members(record.made(step))
        for j in record.members(k)
    }

    def formula(linkage: str, power: int = 1, sizes: tuple[int, ...] = (n_p, n_q, n_k)) -> float:
        rule: Any = RULES[linkage]
        return float(rule(kp**power, kq**power, pq**power, *sizes))

    def by(linkage: str, sizes: tuple[int, ...] = (n_p, n_q, n_k)) -> float:
        if linkage == "pairwise_median":
            return statistics.median(members.values())
        if linkage in ON_SQUARES and not tree.space.squared:
            return seen(_root(formula(linkage, 2, sizes)))
        return seen(formula(linkage, 1, sizes))

    aim = f"{capital(title(own))} {AIMS[own]}."
    big = max((p, q, k) if own == "ward" else (p, q), key=record.size.__getitem__)
    holds = f"but {name(big)} holds {count(record.size[big], 'object')}"
    mean, low, high = by("weighted"), *sorted((seen(kp), seen(kq)))
    slips = [
        Slip("used_min", low, f"is the smaller of the two old entries. {aim}"),
        Slip("used_max", high, f"is the larger of the two old entries. {aim}"),
    ]
    plain_mean = "is the plain mean of the two old entries"
    if own in ("average", "centroid", "ward") and n_p != n_q:
        rule = "Count each entry once for every object behind it." if own == "average" else aim
        slips.append(Slip("ignored_sizes", mean, f"{plain_mean}, {holds}. {rule}"))
    if own in ("centroid", "ward"):
        text = f"is what the formula gives with every size taken as 1, {holds}."
        slips.append(Slip("ignored_sizes", by(own, (1, 1, 1)), text))
    if own in ON_SQUARES and not tree.space.squared:
        text = "leaves out the square root. Some programs keep the squares, but here it is taken."
        slips.append(Slip("missing_root", seen(formula(own, 2)), text))
        text = (
            "comes from the old entries as they stand. Square them first, and take the root last."
        )
        slips += [Slip("missing_square", seen(f(formula(own))), text) for f in (float, _root)]
    slips.append(Slip("other_linkage", mean, f"{plain_mean}. {aim}"))
    for other in RULES:
        if other != own and max(n_p, n_q, n_k) > 1:
            value = throughout(tree, other, record.made(step), k, n)
            text = f"is what {title(other)} gives for these two clusters. {aim}"
            sizeless = (own, other) in (("average", "weighted"), ("centroid", "median"))
            slips.append(Slip("ignored_sizes" if sizeless else "other_linkage", value, text))
    for other in LINKAGES:
        if other not in ("single", "complete", "weighted", own):
            # On entries that this linkage made, another's formula is not what that one gives.
            mixed = other in RULES and max(n_p, n_q, n_k) > 1
            text = f"comes from the rule of {title(other)}. {aim}"
            slips.append(Slip("other_linkage", by(other), text, unlikely=mixed))

    entry = words.measure.entry
    for (i, j), value in members.items():
        text = f"is {entry(name(i), name(j))}, which is just one pair of members. {aim}"
        slips.append(Slip("wrong_cell", value, text))
    needed = f"Start from the entries of {name(k)} with {name(p)} and with {name(q)}."
    cells = list(combinations(record.clusters(step - 1), 2))
    if own == "pairwise_median":  # It is worked from the first matrix.
        needed, cells = aim, cells + list(combinations(range(len(tree)), 2))
    for a, b in cells:
        text = f"is the entry for {name(a)} and {name(b)}. {needed}"
        slips.append(Slip("wrong_cell", n(tree.entry(a, b)), text))

    right = by(own)
    if words.has_sse:
        times = "twice that" if tree.space.squared else "the square root of twice that"
        text = f"is the rise in SSE, which some books use. It is no mistake, but give {times}."
        slips.append(Slip(None, tree.space.sse_rise(right), text, "again"))
    if top:
        text = f"is right as a distance, which is {number(top)} less the similarity."
        slips.append(Slip(None, top - right, text, "right"))
    return right, slips


def _closest_under(words: TreeWords, step: int) -> Iterator[tuple[str, set[int]]]:
    """The pair that each of the three common linkages would take from the same clusters."""
    pairs = list(combinations(words.record.clusters(step - 1), 2))
    if len(pairs) > 200:  # Nobody works so large a matrix under another rule by hand.
        return
    crosses = [cross_pairs(words.tree, a, b) for a, b in pairs]
    for linkage, summary in (("single", "min"), ("complete", "max"), ("average", "mean")):
        values = [getattr(cross, summary)() for cross in crosses]
        yield linkage, set(pairs[values.index(min(values))])


class PairJudge:
    """Verdicts on the pairs that a student might choose for one merge."""

    def __init__(self, words: TreeWords, step: int) -> None:
        self.words, record = words, words.record
        self.least = record.height[record.made(step)]
        matrix = record.matrix(record.clusters(step - 1))
        self.most = float(matrix.max())
        self.next_least = float(matrix[matrix > 0].min(initial=math.inf))
        self.tied = words.ties(step)[0] > 0
        self.rivals = list(_closest_under(words, step))

    def __call__(self, a: int, b: int) -> Verdict:
        words, space = self.words, self.words.space
        noun, value = words.measure.noun, words.record.distance(a, b)
        both, shown = f"{words.name(a)} and {words.name(b)}", number(space.shown(value))
        if a == b:
            text = f"That pairs {words.name(a)} with itself, on the diagonal."
            return Verdict("wrong", f"{text} A merge needs two different clusters.", "diagonal")
        if as_small(value, self.least):
            tie = " It is a tie, and any of the tied pairs is right." * self.tied
            return Verdict("right", f"{both} have the {words.best} {noun}, {shown}.{tie}")
        if as_small(self.most, value):
            worst = "smallest" if space.top else "largest"
            even = ", even complete linkage," * (words.tree.linkage == "complete")
            text = (
                f"{both} have the {worst} {noun}, {shown}, so they are the least alike. "
                f"Every linkage{even} merges the pair that is most alike."
            )
            return Verdict("wrong", text, "wrong_extreme")
        if self.least == 0 and as_small(value, self.next_least):
            zero = number(space.shown(0.0))
            text = (
                f"{both} have the {words.best} {noun} only if you skip every {zero}. "
                f"Off the diagonal, {zero} is a real {noun}."
            )
            return Verdict("wrong", text, "skipped_zero")
        for linkage, pair in self.rivals:
            if pair == {a, b} and linkage != words.tree.linkage:
                text = (
                    f"{both} would be the closest pair under {title(linkage)}. Under "
                    f"{title(words.tree.linkage)} their {noun}, {shown}, is not the {words.best}."
                )
                return Verdict("wrong", text, "other_linkage")
        better = "larger" if space.top else "smaller"
        text = f"The {noun} between {both} is {shown}. Another entry off the diagonal is {better}."
        return Verdict("wrong", text)

    def looks_tied(self, a: int, b: int) -> Verdict | None:
        """Where rounding prints a pair like the closest, choosing it is no mistake."""
        words = self.words
        best, value = words.space.shown(self.least), words.tree.entry(a, b)
        if a == b or self(a, b).outcome == "right" or number(best) != number(value):
            return None
        text = "That is no mistake, but with more digits it is {}, and another entry is {}."
        return Verdict("again", text.format(*apart(value, best)))
