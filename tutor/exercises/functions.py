"""A student's own function, checked against a recording up to the first step that differs."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from tutor.engine.arrays import Floats
from tutor.engine.kmeans import closest
from tutor.engine.linkages import ON_SQUARES
from tutor.exercises import means_ties
from tutor.exercises.cards import UNEXPLAINED, Verdict
from tutor.exercises.gap_slips import mean_slips
from tutor.exercises.merge_slips import PairJudge, entry_slips
from tutor.exercises.targets import Slip, distinct
from tutor.model.means import Means
from tutor.model.tree import Tree
from tutor.narration.merges import TreeWords
from tutor.narration.numbers import apart, number
from tutor.narration.rounds import MeansWords, centroid, cluster
from tutor.narration.text import count, listed

Function = Callable[..., Any]
MERGES = "a list with (i, j, height) for each merge, where i and j are rows of the first matrix"
ROUND = "(labels, centroids): each point's cluster, counted from 0, and then the new centroids"


class Differs(Exception):
    """The check ends here, with something to tell the student."""

    def __init__(self, *lines: str, mistake: str | None = None) -> None:
        """A single line is about the function; more lines are about a step of the recording."""
        self.on_data = len(lines) > 1
        self.verdict = Verdict("wrong", "\n".join(lines), mistake)


def _called(function: Function, *arguments: object, most: int = 0) -> Any:
    """What the function gives; of a generator, at most `most` items."""
    try:
        result = function(*arguments)
        result = list(islice(result, most)) if isinstance(result, Iterator) else result
    except NotImplementedError:
        result = None
    except (Exception, SystemExit) as error:
        code, line, trace = getattr(function, "__code__", None), "", error.__traceback__
        while trace:
            if code and trace.tb_frame.f_code is code:
                line = f", on line {trace.tb_lineno - code.co_firstlineno + 1} of the function"
            trace = trace.tb_next
        what = f"{type(error).__name__}: {error}".rstrip(":. ")
        raise Differs(f"Your function stopped with an error{line}. {what:.300}.") from None
    if result is None or result is ... or (isinstance(result, list) and not result):
        raise Differs("Your function returns nothing yet. Finish it, and then check it again.")
    return result


def _numbers(value: Any, shape: tuple[int, ...], wanted: str, whole: Any = None) -> Floats:
    try:
        array = np.array(value, dtype=float)
        if array.shape == shape or (array.ndim and array.size == np.prod(shape) == max(shape)):
            return array.reshape(shape)
    except (TypeError, ValueError, OverflowError):
        pass
    given = " ".join(repr(value if whole is None else whole).split())
    raise Differs(f"Your function gave {given:.120}. It should give {wanted}.")


def _equal(a: float, b: float) -> bool:
    return abs(a - b) <= 1e-6 * abs(b) + 1e-12


def _compare(
    where: str,
    value: float,
    right: float,
    slips: list[Slip],
    line: str,
    square: float | None = None,
) -> None:
    """`square` is what the function returned, where `value` was worked out from that."""
    if _equal(value, right):
        return
    if not np.isfinite(value):
        raise Differs(f"{where} your function gives {value}, which is not a usable number.", line)
    kept = (slips[i] for i in distinct(right, slips) if slips[i].outcome == "wrong")
    slip = next((slip for slip in kept if _equal(value, slip.value)), None)
    mine, theirs = apart(value, right)
    gives = mine if square is None else f"{number(square)}, which makes the entry {mine}"
    raise Differs(
        f"{where} your function gives {gives}, and the recording has {theirs}.",
        f"{mine} {(slip or UNEXPLAINED).text}",
        line,
        mistake=slip and slip.mistake,
    )


def _arity(function: Function) -> int:
    """How many arguments it needs; 6, as the engine's rules get, if it takes any number."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return 2  # Such as the built-in min.
    if any(p.kind is p.VAR_POSITIONAL for p in parameters):
        return 6
    return sum(p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in parameters)


def _on_squares(tree: Tree, arity: int) -> bool:
    """Is the function given the squares of the distances, as the engine's rule is?"""
    return tree.linkage in ON_SQUARES and not tree.space.squared and arity not in (1, 3)


def _check_entries(function: Function, arity: int, tree: Tree, seen: Function) -> None:
    words, record, space = TreeWords(tree), tree.record, tree.space
    squares = _on_squares(tree, arity)
    for step in range(1, len(tree) - 1):
        new, (p, q) = record.made(step), record.merged(step)
        for k in words.others(step, len(tree)):
            arguments: list[Any] = [
                record.members(new),
                record.members(k),
                seen(space.matrix.copy()),
            ]
            where = f"After merge {step}, for {words.name(new)} and {words.name(k)},"
            if arity != 3:
                old = (record.distance(*two) for two in ((k, p), (k, q), (p, q)))
                entries = [np.float64(d**2 if squares else seen(d)) for d in old]
                if squares or space.top:
                    what = "squared distances" if squares else "similarities"
                    where += f" given the {what} {listed(map(number, entries[:arity]))},"
                arguments = [*entries, *(record.size[c] for c in (p, q, k))][:arity]
            given = float(_numbers(_called(function, *arguments), (), "one number"))
            if squares and not 0 <= given < np.inf:
                text = f"{where} your function gives {given:g}, which cannot be a squared distance."
                raise Differs(text, words.new_entry(new, k))
            value = space.shown(given**0.5 if squares else seen(given))
            if not _equal(value, tree.entry(new, k)):
                right, slips = entry_slips(words, step, k, float)
                line = words.new_entry(new, k)
                _compare(where, value, right, slips, line, given if squares else None)


def _named(tree: Tree, step: int, given: Any, result: Any) -> int:
    """The cluster meant by a member's row, by a list of such rows, or by SciPy's number."""
    try:
        row = next(iter(given)) if isinstance(given, Iterable) else given
        if row == int(row) and 0 <= row < tree.record.made(step):
            return tree.record.cluster_of(int(row), step - 1)
    except (TypeError, ValueError, OverflowError, StopIteration):
        pass
    raise Differs(f"At merge {step} your function gave {result!r:.120}. It should give {MERGES}.")


def _check_merges(function: Function, tree: Tree, seen: Function) -> None:
    result = _called(function, seen(tree.space.matrix.copy()), most=len(tree))
    try:
        merges = [(a, b, height) for a, b, height, *_ in islice(result, len(tree))]
    except (TypeError, ValueError):
        raise Differs(f"Your function gave {result!r:.120}. It should give {MERGES}.") from None
    for step, merge in enumerate(merges[: len(tree) - 1], 1):
        a, b = (_named(tree, step, given, merge) for given in merge[:2])
        words = TreeWords(tree)
        if {a, b} != set(tree.record.merged(step)):
            if (verdict := PairJudge(words, step)(a, b)).outcome != "right":
                raise Differs(
                    f"At merge {step} your function joins {words.pair(a, b)}, and the recording "
                    f"joins {words.pair(*tree.record.merged(step))}.",
                    verdict.text,
                    mistake=verdict.mistake,
                )
            words = TreeWords(tree := tree.following(step, (a, b)))
        height = tree.space.shown(seen(float(_numbers(merge[2], (), MERGES, merge))))
        where, made = (
            f"At merge {step}, for the height of {words.pair(a, b)},",
            tree.record.step_of(max(a, b)),
        )
        right, slips = (
            entry_slips(words, made, min(a, b), float) if made else (tree.entry(a, b), [])
        )
        _compare(where, height, right, slips, words.origin(a, b)[1])
    if len(merges) != len(tree) - 1:
        made_text = count(len(merges), "merge") if len(merges) < len(tree) else "too many merges"
        raise Differs(
            f"Your function makes {made_text}. It takes {len(tree) - 1} to join "
            f"{len(tree)} objects."
        )


def check_tree(function: Function, tree: Tree) -> None:
    arity = _arity(function)
    if arity not in (1, 2, 3, 5, 6):
        raise Differs(
            f"Your function takes {count(arity, 'argument')}. Write it as f(matrix), f(kp, kq), "
            "f(kp, kq, pq, n_p, n_q, n_k) or f(cluster, other, matrix)."
        )

    def check(seen: Function) -> None:
        """`seen` turns distances into what the function works on, and its results back."""
        if arity == 1:
            _check_merges(function, tree, seen)
        else:
            _check_entries(function, arity, tree, seen)

    try:
        check(tree.space.shown)
    except Differs as differs:
        if not tree.space.top or _on_squares(tree, arity):
            raise
        note = "This run holds similarities, so your function was given those."
        with suppress(Differs):
            check(lambda distance: distance)
            note += " It would be right for distances, where smaller means more alike."
        raise Differs(differs.verdict.text, note, mistake=differs.verdict.mistake) from None


def _is_round(result: Any, objects: int) -> bool:
    """One pair of labels and centroids, rather than a list of such pairs."""
    try:
        return len(result) == 2 and len(result[0]) == objects and np.ndim(result[0][0]) == 0
    except (TypeError, ValueError, LookupError):
        return False


def _unpacked(result: Any, run: Means) -> tuple[list[float], Floats]:
    n = len(run.labels)
    given = result if _is_round(result, n) else (None, None)
    labels = _numbers(given[0], (n,), ROUND, result)
    centroids = _numbers(given[1], run.centroids(0).shape, ROUND, result)
    return (labels - (labels.min() == 1 and labels.max() == run.k)).tolist(), centroids


def _check_labels(run: Means, step: int, labels: list[float]) -> Means:
    """The run that follows the function's choices in any ties."""
    words, options = MeansWords(run), closest(run.squared(step))
    for i, c in enumerate(labels):
        if c not in range(run.k) or not options[i, int(c)]:
            raise Differs(
                f"In round {run.states[step].round} your function gives {words.names.short[i]} "
                f"(row {i}) the label {c:g}. Its nearest centroid is that of "
                f"{cluster(run.assignment(step)[i])}, whose label from 0 is "
                f"{run.assignment(step)[i]}.",
                *words.distances(step, i),
            )
        if c != run.assignment(step)[i]:
            run = means_ties.following(run, step, i, int(c))
    return run


def check_means(function: Function, run: Means) -> None:
    def from_step(step: int) -> Any:
        return _called(function, run.variables.values.copy(), run.centroids(step).copy(), most=200)

    first = from_step(0)
    whole = isinstance(first, list | tuple) and not _is_round(first, len(run.labels))
    if not whole and len(run) > 4:
        labels, centroids = _unpacked(first, run)
        if labels == run.assignment(-1).tolist() and np.allclose(centroids, run.centroids(-1)):
            return  # It ran to the end by itself, and gave only that.
    step = 1
    while step < len(run):
        turn = run.states[step].round
        if whole and turn > len(first):
            if step == len(run) - 1:
                return  # It need not report the round in which nothing moves.
            raise Differs(
                f"Your function stops after {count(len(first), 'round')}, but in round {turn} "
                "objects still change cluster. Go on until none does.",
                mistake="stopped_early",
            )
        labels, centroids = _unpacked(first[turn - 1] if whole else from_step(step - 1), run)
        run = _check_labels(run, step, labels)
        step += 1
        if step < len(run):
            step = next(s for s in range(step, len(run)) if run.states[s].action == "move")
            words = MeansWords(run)
            for c, j in np.ndindex(centroids.shape):
                where = f"In round {turn}, for the {words.variables[j]} of {centroid(c)},"
                working = mean_slips(words, step, c, j, float)
                _compare(where, float(centroids[c, j]), *working, words.mean(step, c, j))
            step += 1
