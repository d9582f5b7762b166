"""Making a practice: from a run, from a kind of problem, or from an author's own question."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from tutor.api.data import Distances
from tutor.api.hierarchy import HierarchicalRun
from tutor.api.means import KMeansRun
from tutor.errors import TutorError, choose
from tutor.exercises import limits
from tutor.exercises.assembly import cards_for, concept_cards
from tutor.exercises.cards import Card, chained, numbered
from tutor.exercises.chance import Seed, next_seed
from tutor.exercises.concepts import question_cards
from tutor.exercises.problems import ALIASES, INVENTING, SIZES, Problem, invented, requested

if TYPE_CHECKING:
    from tutor.api.practice_widget import Practice


def _widget(cards: list[Card], another: Callable[[], list[Card]] | None = None) -> "Practice":
    from tutor.api.practice_widget import Practice

    return Practice(cards, another)


def _refuse_others(options: Mapping[str, object], allowed: tuple[str, ...], what: str) -> None:
    for option, value in options.items():
        if option not in allowed and value is not None:
            raise TutorError(f"A practice on {what} has no option {option}. Leave it out.")


def _recording(subject: object) -> Problem:
    if isinstance(subject, HierarchicalRun):
        return subject._tree
    if isinstance(subject, KMeansRun):
        return subject._means
    if isinstance(subject, Distances):
        return subject._space
    raise TutorError(
        f"Data of type {type(subject).__name__} is not something to practise yet. Give a run, such "
        'as tutor.hierarchical(data); tutor.distances(data); or a kind, such as "kmeans".'
    )


def _endless(
    kind: str, only: object, distances: bool | None, seed: Seed, **options: Any
) -> Iterator[Callable[[], list[Card]]]:
    """A maker for each problem in turn, so that one that fails does not end the supply."""

    def cards(seed: Seed) -> list[Card]:
        if kind == "concepts":
            return concept_cards(options.get("n"), only, seed)
        made = invented(requested(kind, seed=seed, **options))
        return cards_for(made, kind, only, distances, seed)

    while True:
        yield partial(cards, seed)
        seed = next_seed(seed)


def _joined(parts: list[Any] | tuple[Any, ...]) -> list[Card]:
    from tutor.api.practice_widget import Practice

    if not parts:
        raise TutorError("The list is empty. Put questions, practices or runs in it.")
    each = [x._cards if isinstance(x, Practice) else cards_for(_recording(x)) for x in parts]
    asked = sum(card.form != "rest" for cards in each for card in cards)
    limits.check(asked, limits.QUESTIONS, "questions", "Make several shorter practices.")
    if len(each) > 1:
        each = [numbered(cards, f"{i} of {len(each)}") for i, cards in enumerate(each, 1)]
    return reduce(chained, each)


def practice(
    subject: Any = "hierarchical",
    kind: str | None = None,
    *,
    only: Any = None,
    distances: bool | None = None,
    seed: Seed = 0,
    **options: Any,
) -> "Practice":
    """An exercise that marks every step, and says why a wrong answer is wrong.

    `subject` is a run or `Distances` to work; a kind of `problem`, with that function's options,
    or "concepts"; or a list of practices and questions, to be taken in turn. Of a hierarchical
    run, `kind` may ask for "dendrogram", "linkage" or "distance" instead. `only` picks steps,
    pairs of objects or concept questions. `distances` is True to be asked for every distance
    between points, and False to be given them all.
    """
    if isinstance(subject, str) and subject == "hierarchical" and kind is not None:
        subject, kind = kind, None
    given = {"kind": kind, "only": only, "distances": distances, **options}
    if isinstance(subject, list | tuple):
        _refuse_others(given, (), "a list")
        return _widget(_joined(subject))
    if not isinstance(subject, str):
        _refuse_others(options, (), "a run")
        return _widget(cards_for(_recording(subject), kind, only, distances, seed))
    kind = choose(
        "kind of practice", subject, (*SIZES, "concepts"), ALIASES | {"concept": "concepts"}
    )
    allowed = ("only", "n") if kind == "concepts" else ("only", "distances", *INVENTING)
    _refuse_others(given, allowed, f'"{kind}"')
    options = {name: value for name, value in options.items() if value is not None}
    supply = _endless(kind, only, distances, seed, **options)
    endless = kind != "concepts" or only is None
    return _widget(next(supply)(), (lambda: next(supply)()) if endless else None)


def question(
    text: str, options: Mapping[Any, str], answer: Any, hint: str | None = None
) -> "Practice":
    """A question of your own. `options` maps each to its feedback; `answer` is the right one.

    Options that are text are offered in the order given. If all are numbers, the student types one.
    """
    return _widget(question_cards(text, options, answer, hint))
