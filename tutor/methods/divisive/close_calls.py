"""Choices that the printed, rounded matrix cannot settle, and which a question must tell."""

from collections.abc import Collection, Iterator

import numpy as np

from tutor.core.text.numbers import number, value_of
from tutor.core.text.sentences import Sentence, count, say
from tutor.engine.arrays import Floats
from tutor.methods.divisive.recording import Means
from tutor.methods.divisive.words import SplitWords


def _seem_best(printed: Floats, means: Means) -> list[int]:
    """The objects that may leave next, as a student finds them."""

    def difference(i: int) -> float:
        to_group = printed[i, means.group].mean() if means.group else 0
        return value_of(number(round(printed[i, means.others(i)].mean() - to_group, 12)))

    differences = {i: difference(i) for i in means.rest}
    largest = max(differences.values())
    if means.group and largest <= 0:
        return []
    return [i for i in means.rest if differences[i] == largest]


def _in_split(words: SplitWords, step: int, printed: Floats) -> Iterator[str]:
    run, short = words.run, words.names.short
    taken, splittable = run.cluster(step), set(run.clusters(step - 1)) & set(run.record.parts)
    if {c for c in splittable if words.level(c) == words.level(taken)} != set(run.widest(step)):
        yield f"the cluster to split is the one that holds {short[run.record.first[taken]]}"
    for left in range(run.tables(step)):
        means = words.means(step, left)
        if _seem_best(printed, means) == means.best:
            continue
        who = "no object" if means.mover is None else short[means.mover]
        if left:
            yield f"when the splinter group has {count(left, 'object')}, {who} moves to it"
        else:
            yield f"{who} starts the splinter group"


def close_calls(words: SplitWords, steps: Collection[int]) -> list[Sentence]:
    printed = np.array([[value_of(number(x)) for x in row] for row in words.run.space.matrix])
    return [
        say(f"Rounded numbers hide a close call in split {step}: {choice}.")
        for step in steps
        for choice in _in_split(words, step, printed)
    ]
