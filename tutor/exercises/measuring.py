"""Working out single distances from a table."""

import math
from collections.abc import Sequence
from functools import partial

from tutor.exercises.cards import Card, Hint, unfinished
from tutor.exercises.gap_slips import distance_slips
from tutor.exercises.targets import marking
from tutor.exercises.views import GapView, datum_key, entry_key
from tutor.model.space import Space
from tutor.narration.measures import RULES, SpaceWords
from tutor.narration.numbers import number
from tutor.narration.text import capital

Pair = tuple[int, int]
UNITLESS = {"seuclidean": 1.0, "mahalanobis": 1.0, "cosine": 0.5, "pearson": 0.5}
"""The size of the answers under measures that do not keep the data's units."""


def some_pairs(objects: int) -> list[Pair]:
    """Three pairs, or as many as there are."""
    return [(0, 1), (0, 2), (1, 2)][: 1 if objects == 2 else 3]


def point(row: Sequence[float]) -> str:
    return f"({', '.join(map(number, row))})"


def _distance_card(view: GapView) -> Card:
    words, (i, j) = view.words, view.pairs[view.done]
    space, measure = words.space, words.space.measure or ""
    assert space.variables
    data, (a, b) = space.variables.values, (words.names.short[o] for o in (i, j))
    name, (_, *sums) = words.entry(a, b), words.explain(i, j, z_scores=False)
    spread = float((data.max(axis=0) - data.min(axis=0)).max())
    scale = UNITLESS.get(measure, spread ** (1 + space.squared))
    targets, advice = marking(partial(distance_slips, words, i, j), scale)
    if measure == "minkowski" and space.p not in (1, 2) and space.p < math.inf:
        advice += f" Type this root like 35^(1/{space.p:g})" + " or cbrt(35)" * (space.p == 3) + "."
    symbol = {"cosine": "c", "pearson": "r"}.get(measure)
    main = -2 if symbol else -1  # The sum that does the work; any before it prepare for it.
    return Card(
        "number",
        f"What is the {words.title} between {a} and {b}?",
        title=capital(words.title),
        label=f"{view.done + 1} of {len(view.pairs)}" * (len(view.pairs) > 1),
        view=view,
        skill="distance",
        topic=measure,
        cell=entry_key(i, j),
        name=name,
        advice=advice,
        targets=targets,
        hints=[
            Hint(RULES[measure] + " A gap is one object's value less the other's." * (not symbol)),
            Hint(
                f"Use the marked rows: {a} is {point(data[i])} and {b} is {point(data[j])}.",
                [datum_key(o, v) for o in (i, j) for v in range(data.shape[1])],
            ),
            *(
                Hint("\n".join([*sums[:main], hint.text]))
                for hint in unfinished(sums[main], symbol or name)
            ),
        ],
        solution=sums,
    )


def distance_cards(space: Space, pairs: Sequence[Pair]) -> list[Card]:
    words = SpaceWords(space)
    *asked, end = (GapView(words, tuple(pairs), done) for done in range(len(pairs) + 1))
    news = "That is every distance asked for."
    return [*map(_distance_card, asked), Card("rest", news, capital(words.title), view=end)]
