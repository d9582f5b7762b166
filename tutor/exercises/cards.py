"""A card: one question with its hints, its solution and a verdict on every answer foreseen."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, NamedTuple

from tutor.exercises.views import View
from tutor.narration.text import mark

Outcome = Literal["right", "wrong", "again", "shown"]
""""again" is neither right nor a mistake, such as a number that is rounded too far."""

MISTAKES = {
    "ignored_sizes": "left out the clusters' sizes",
    "used_min": "took the smaller entry where the linkage does not",
    "used_max": "took the larger entry where the linkage does not",
    "missing_root": "forgot the root",
    "missing_square": "forgot to square",
    "other_linkage": "used another linkage",
    "other_measure": "used another measure",
    "wrong_cell": "read the wrong cell",
    "wrong_extreme": "merged the pair that is farthest apart",
    "diagonal": "chose the diagonal",
    "skipped_zero": "passed over a real zero",
    "leaf_order": "took neighbouring leaves for similar objects",
    "old_centroid": "counted the old centroid in the mean",
    "wrong_divisor": "divided by the wrong number",
    "stopped_early": "stopped k-means too soon",
}
"""Where two give the same answer, the one that stands higher is named."""

SKILLS = {
    "distance": "working out a distance",
    "pair": "finding the closest pair",
    "update": "filling in the new row",
    "dendrogram": "reading a dendrogram",
    "linkage": "telling linkages apart",
    "assign": "assigning objects to centroids",
    "centroid": "moving the centroids",
    "stop": "knowing when k-means stops",
    "concept": "the ideas",
}


class Verdict(NamedTuple):
    outcome: Outcome
    text: str
    """For a typed answer, the words that follow what was typed."""
    mistake: str | None = None


class Target(NamedTuple):
    """A typed answer within `slack` of `value` gets this verdict."""

    value: float
    slack: float
    verdict: Verdict
    last_resort: bool = False


class Option(NamedTuple):
    text: str
    verdict: Verdict


class Hint(NamedTuple):
    text: str
    cells: Sequence[str] = ()


UNEXPLAINED = Verdict("wrong", "is not right, and none of the usual mistakes gives it.")


@dataclass(frozen=True, eq=False)
class Card:
    form: Literal["number", "pair", "choice", "rest"]
    """A rest asks nothing: it ends an exercise, or leaves time to read."""
    prompt: str
    title: str = ""
    label: str = ""
    lead: Sequence[str] = ()
    view: View | None = None
    skill: str = ""
    topic: str = ""
    """The linkage or measure that it is about."""
    hints: Sequence[Hint] = ()
    solution: Sequence[str] = ()
    cell: str = ""
    """The cell that the answer goes in."""
    name: str = ""
    """What the number asked for is called, such as d(A, B)."""
    advice: str = ""
    """How to answer, and how exactly."""
    targets: Sequence[Target] = ()
    options: Mapping[str, Option] = field(default_factory=dict)
    clusters: Mapping[int, str] = field(default_factory=dict)
    """For a pair, the names of the clusters to choose from."""
    branches: Mapping[str, Callable[[], list["Card"]]] = field(default_factory=dict)
    """For the other right options in a tie, all the cards that then follow."""

    @property
    def percentage(self) -> bool:
        """Does it ask for one? A figure such as 50% in the question does not count."""
        return bool(re.search(r"(?i)per ?cent(?!r|ile)|(?<!\d)(?<!\d )%", self.prompt))

    def judge(self, value: float) -> Verdict:
        """A right target wins, and a last resort loses; else the nearest; else the first."""
        hits = [t for t in self.targets if abs(value - t.value) <= t.slack]
        hits.sort(key=lambda t: (t.verdict.outcome != "right", t.last_resort, abs(value - t.value)))
        return hits[0].verdict if hits else UNEXPLAINED


def with_rest(card: Card) -> list[Card]:
    """The card, and then the same card answered, so that there is time to read."""
    return [card, replace(card, form="rest", hints=(), advice="", targets=())]


def chained(first: Sequence[Card], then: Sequence[Card]) -> list[Card]:
    """One exercise after another, whichever branch the first takes."""

    def onwards(branch: Callable[[], list[Card]]) -> list[Card]:
        return chained(branch(), then)

    return [
        replace(card, branches={k: partial(onwards, b) for k, b in card.branches.items()})
        for card in first
    ] + list(then)


def numbered(cards: Sequence[Card], place: str) -> list[Card]:
    """One exercise of several, with its place among them, such as "1 of 4", on every branch."""

    def onwards(branch: Callable[[], list[Card]]) -> list[Card]:
        return numbered(branch(), place)

    return [
        replace(
            card,
            label=f"Part {place} · {card.label}" if card.label else place,
            branches={k: partial(onwards, b) for k, b in card.branches.items()},
        )
        for card in cards
    ]


def unfinished(line: str, name: str) -> list[Hint]:
    """A worked sum as far as its first stage, if it has one before the result."""
    stages = re.split(" (?=[=≈] )", line.removeprefix(name))[1:]
    return [Hint(f"{name} {stages[0]} = {mark('?', 'b')}")] * (len(stages) > 1)
