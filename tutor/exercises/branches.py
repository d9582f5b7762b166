"""Marking one answer after a tie, where the student may be on another branch than the run."""

import json
from collections.abc import Callable, Iterator
from itertools import islice

from tutor.exercises.cards import Verdict
from tutor.model.tree import Tree
from tutor.narration.merges import TreeWords
from tutor.narration.text import listed

MOST_BRANCHES = 40


def _others(tree: Tree, last: int) -> Iterator[Tree]:
    """The runs that part from this one in a tie, after any choice made and by merge `last`."""
    steps = range(max(tree.choices, default=0) + 1, last + 1)
    for step in reversed(steps):
        for pair in tree.record.ties(step).tolist():
            yield (other := tree.following(step, pair))
            yield from _others(other, last)


def _branch(tree: Tree, last: int) -> str:
    """What the run does in its ties up to this merge; empty if there are none."""
    words, record = TreeWords(tree), tree.record
    tied = [step for step in range(1, last + 1) if len(record.ties(step))]
    return (
        listed([f"merge {s} joins {words.pair(*record.merged(s))}" for s in tied]) if tied else ""
    )


def _call(tree: Tree) -> str:
    def quoted(rows: tuple[int, int]) -> str:
        return ", ".join(json.dumps(tree.labels[i], ensure_ascii=False) for i in sorted(rows))

    ties = ", ".join(f"{step}: ({quoted(rows)})" for step, rows in sorted(tree.choices.items()))
    return f"tutor.hierarchical(..., ties={{{ties}}})"


def way_on(tree: Tree) -> str:
    return f"To go on down your branch, check against {_call(tree)}."


def which_branch(tree: Tree, last: int) -> str:
    """A sentence to follow another, where there is a tie by merge `last`."""
    if not (branch := _branch(tree, last)):
        return ""
    text = f" There is a tie, and this is marked on the branch where {branch}."
    if other := next(_others(tree, last), None):
        text += f" If you chose otherwise, check against your own branch, such as {_call(other)}."
    return text


def across_ties(tree: Tree, last: int, judge: Callable[[Tree], Verdict | None]) -> Verdict | None:
    """The verdict, allowing for ties up to merge `last`. None where the question does not arise.

    An answer that is right on another branch is no mistake; but it is not accepted if a mistake
    on this branch gives it too.
    """
    own = judge(tree)
    if own and own.outcome != "wrong":
        return own
    for other in islice(_others(tree, last), MOST_BRANCHES):
        if (verdict := judge(other)) and verdict.outcome == "right":
            text = f"On the branch of the tie where {_branch(other, last)}: {verdict.text}"
            if own and own.mistake:
                here = f"But in this run {_branch(tree, last)}, and there it is not right."
                return Verdict("again", f"{text} {here} {way_on(other)}")
            return Verdict("right", f"{text} {way_on(other)}")
    return own and own._replace(text=own.text + which_branch(tree, last))
