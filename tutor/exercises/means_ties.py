"""A k-means run that takes the student's choice in a tie."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tutor.engine import kmeans
from tutor.engine.kmeans import State
from tutor.model.means import UPDATES, Means


def following(run: Means, step: int, i: int, c: int) -> Means:
    """The run that is the same until this step gives object i to cluster c."""
    labels = kmeans.relabelled(run.assignment(step), i, c)
    turn = run.states[step]._replace(labels=labels)
    if turn.action == "visit":
        turn = turn._replace(centroids=run.points.means(labels))
        states = [turn, *_rest_of_pass(run, turn)]
    else:
        states = [turn, *kmeans.moves(run.points, turn)]
    last = states[-1]
    later = islice(UPDATES[run.update](run.points, last.centroids, last.labels), 1, None)
    states += [state._replace(round=state.round + last.round) for state in later]
    return replace(run, states=(*run.states[:step], *states))


def _rest_of_pass(run: Means, state: State) -> Iterator[State]:
    for i in range((state.subject or 0) + 1, len(run.labels)):
        assert state.labels is not None
        one = slice(i, i + 1)
        squared = run.points.squared_distances(state.centroids, one)
        labels = kmeans.relabelled(state.labels, i, kmeans.nearest(squared, state.labels[one])[0])
        yield (state := State("visit", state.round, run.points.means(labels), labels, i))
