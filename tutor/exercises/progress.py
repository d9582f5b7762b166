"""What the student has tried since Python started, and what to try next. Nothing is stored."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tutor.exercises.cards import SKILLS
from tutor.exercises.session import Attempt

ATTEMPTS: list[Attempt] = []
RECENT = 10
"""A skill is judged by this many of its latest questions, so that old mistakes fade."""
KINDS = {
    "distance": "distance",
    "pair": "hierarchical",
    "update": "hierarchical",
    "dendrogram": "dendrogram",
    "linkage": "linkage",
    "assign": "kmeans",
    "centroid": "kmeans",
    "stop": "kmeans",
    "concept": "concepts",
}


def of_skill(attempts: Sequence[Attempt], skill: str) -> list[Attempt]:
    return [attempt for attempt in attempts if attempt.skill == skill]


def mistakes(attempts: Sequence[Attempt]) -> Counter[str]:
    """In how many questions each named mistake was made."""
    return Counter(m for attempt in attempts for m in dict.fromkeys(attempt.mistakes) if m)


def weakest(attempts: Sequence[Attempt]) -> str:
    """The skill with the most recent trouble; with none, the one least practised."""

    def standing(skill: str) -> tuple[float, int]:
        own = of_skill(attempts, skill)
        recent = [attempt.unaided for attempt in own[-RECENT:]]
        return sum(recent) / len(recent) if recent else 1, len(own)

    return min(SKILLS, key=standing)


def aimed(attempts: Sequence[Attempt]) -> tuple[str, dict[str, Any]]:
    """The kind of problem and the options that give the weakest skill's trouble another chance."""
    skill = weakest(attempts)
    trouble = [a for a in of_skill(attempts, skill)[-RECENT:] if not a.unaided]
    options: dict[str, Any] = {}
    if trouble and skill in ("distance", "pair", "update"):
        [(topic, _)] = Counter(attempt.topic for attempt in trouble).most_common(1)
        options["measure" if skill == "distance" else "linkage"] = topic
    if missed := [attempt.topic for attempt in trouble if skill == "concept" and attempt.topic]:
        options["only"] = list(dict.fromkeys(missed))
    return KINDS[skill], options
