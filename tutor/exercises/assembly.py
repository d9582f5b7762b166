"""From a run or a table, and the options, to cards. What is too much for the hand is refused."""

from collections.abc import Collection, Iterable
from itertools import combinations
from typing import Any

from tutor.errors import TutorError, choose
from tutor.exercises import concepts, limits, trees
from tutor.exercises.cards import Card
from tutor.exercises.chance import Dice, Seed
from tutor.exercises.measuring import distance_cards, some_pairs
from tutor.exercises.merging import merge_cards
from tutor.exercises.problems import ALIASES, SIZES, Problem
from tutor.exercises.rounds import round_cards
from tutor.model.labels import position, whole
from tutor.model.means import Means
from tutor.model.space import Space
from tutor.model.tree import Tree

CONCEPTS = 5


def _listed(only: object, example: str) -> list[Any]:
    items = list(only) if isinstance(only, Iterable) and not isinstance(only, str) else [only]
    if not items:
        raise TutorError(f"only is empty, so there is nothing to ask. Write it like {example}.")
    return items


def _steps(only: object, last: int) -> Collection[int]:
    """Without `only`, any step: a tie may make the run longer."""
    if only is None:
        return range(1, 10**6)
    return {whole("A step", step, 1, last) for step in _listed(only, "only=[1, 2]")}


def _pairs(space: Space, only: object) -> list[tuple[int, int]]:
    if only is None:
        return some_pairs(len(space.labels))
    example, pairs = 'only=[("A", "B")]', {}
    for pair in _listed(only, example):
        if not isinstance(pair, list | tuple) or len(pair) != 2 or pair[0] == pair[1]:
            raise TutorError(f"{pair!r} is not a pair of two objects. Write it like {example}.")
        a, b = (position(space.labels, label) for label in pair)
        pairs[frozenset((a, b))] = a, b
    return list(pairs.values())


def _distances(space: Space, pairs: list[tuple[int, int]]) -> list[Card]:
    if space.variables is None:
        raise TutorError(
            "These distances came ready made, so there are none to work out. Give a table, or "
            "practise clustering them with tutor.practice(tutor.hierarchical(...))."
        )
    limits.check(len(space.variables.names), limits.VARIABLES, "variables")
    return distance_cards(space, pairs)


def _means(run: Means, only: object, distances: bool | None) -> list[Card]:
    limits.check(len(run.variables.names), limits.VARIABLES, "variables")
    limits.check(run.k, limits.CLUSTERS, "clusters")
    cards = round_cards(run, _steps(only, len(run) - 1), distances)
    if len(cards) == 1:
        raise TutorError("There is nothing to work out in those steps. Choose others.")
    return cards


def cards_for(
    subject: Problem,
    kind: str | None = None,
    only: object = None,
    distances: bool | None = None,
    seed: Seed = 0,
) -> list[Card]:
    fitting = {
        Tree: ("hierarchical", "dendrogram", "linkage", "distance"),
        Means: ("kmeans",),
        Space: ("distance",),
    }[type(subject)]
    kind = choose("kind of practice", kind or fitting[0], SIZES, ALIASES)
    if kind not in fitting:
        raise TutorError(f"This cannot give a {kind} practice. Choose from: {', '.join(fitting)}.")
    if distances not in (None, True, False):
        raise TutorError(f"distances cannot be {distances!r}. Use True or False.")
    if distances is not None and kind not in ("hierarchical", "kmeans"):
        raise TutorError(f"A {kind} practice has no option distances. Leave it out.")
    if only is not None and kind in ("dendrogram", "linkage"):
        raise TutorError(f"A {kind} practice has no option only. Leave it out.")
    n = len(subject.labels)
    limits.check(n, limits.LEAVES if kind == "dendrogram" else limits.OBJECTS, "objects")

    if isinstance(subject, Means):
        cards = _means(subject, only, distances)
    elif isinstance(subject, Space) or kind == "distance":
        space = subject if isinstance(subject, Space) else subject.space
        cards = _distances(space, _pairs(space, only))
    elif kind == "hierarchical":
        first = _distances(subject.space, list(combinations(range(n), 2))) if distances else []
        steps = _steps(only, n - 1)
        cards = first[:-1] + merge_cards(subject, [s for s in range(1, n) if s in steps])
    elif n < 3:
        raise TutorError("A tree of two objects has nothing to read. Use at least three.")
    elif kind == "linkage":
        cards = trees.linkage_cards(subject)
    else:
        cards = trees.reading_cards(subject, Dice(seed))
    remedy = "Choose some steps, such as only=[1, 2], or add distances=False."
    limits.check(len(cards) - 1, limits.QUESTIONS, "questions", remedy)
    return cards


def concept_cards(n: int | None = None, only: object = None, seed: Seed = 0) -> list[Card]:
    dice, bank = Dice(seed), concepts.bank()
    if only is not None:
        names = [choose("concept question", x, bank) for x in _listed(only, 'only=["ward"]')]
    else:
        why = f"it counts the questions to ask, from a bank of {len(bank)}"
        size = whole("n", CONCEPTS if n is None else n, 1, len(bank), why)
        names = dice.shuffled(bank)[:size]
    return concepts.bank_cards(names, dice)
