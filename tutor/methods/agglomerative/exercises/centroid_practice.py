"""Working Ward's or centroid linkage from a table: the centroids, and every candidate merge."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from tutor.errors import TutorError
from tutor.exercises.cards import (
    AnswerOption,
    Card,
    Hint,
    Stage,
    Verdict,
    first_stage,
    height_for,
    hint,
)
from tutor.exercises.marking.close_calls import accepted
from tutor.exercises.marking.following import Answers, Value, added, root
from tutor.exercises.marking.tolerances import Rounding, Slip, marking
from tutor.exercises.paper_questions import with_tie
from tutor.methods.agglomerative.exercises.close_calls import (
    close_calls_by_centroids,
    rivals_by_centroids,
)
from tutor.methods.agglomerative.linkage import Linkage
from tutor.methods.agglomerative.player.centroids import (
    CentroidWorking,
    ClusterPair,
    apart_key,
    centroid_key,
    has_centroids,
    rise_key,
)
from tutor.methods.agglomerative.player.words import HierarchicalWords
from tutor.methods.agglomerative.recording import HierarchicalRecording
from tutor.scene.blocks import Block, Prose, Step, table_rows
from tutor.scene.parts import Panel, Row
from tutor.scene.story import Notes
from tutor.scene.tables import data_grid, hidden
from tutor.text.numbers import apart, number
from tutor.text.sentences import bold, paragraphs, say

MOST_OBJECTS = 5
"""With more objects, the table of candidates no longer lists every merge."""


def centroids_of(recording: HierarchicalRecording, linkage: Linkage) -> CentroidWorking:
    if recording.linkage is not linkage or not has_centroids(recording):
        raise TutorError(
            f'This practice needs a run with linkage="{linkage.name}" on a table of variables, '
            "by Euclidean distance. For any other run, leave the kind out."
        )
    return CentroidWorking(HierarchicalWords(recording), Notes())


def new_candidates(working: CentroidWorking, step: int) -> list[ClusterPair]:
    """The possible merges that no earlier step has worked out: those with the newest cluster."""
    hierarchy = working.hierarchy
    pairs = list(combinations(hierarchy.clusters(step - 1), 2))
    return pairs if step == 1 else [pair for pair in pairs if hierarchy.made(step - 1) in pair]


# Mistakes


def coordinate_mistakes(
    working: CentroidWorking, cluster: int, j: int, rounding: Rounding
) -> tuple[float, list[Slip]]:
    values = [
        rounding(x)
        for x in working.variables.values[working.hierarchy.members(cluster), j].tolist()
    ]
    halfway = (
        sum(rounding(working.centroid(part)[j]) for part in working.hierarchy.parts[cluster]) / 2
    )
    remedy = f"Add the values of its {len(values)} objects, and divide by {len(values)}."
    return sum(values) / len(values), [
        Slip("ignored_sizes", halfway, f"is halfway between the two old centroids. {remedy}"),
        Slip("wrong_divisor", sum(values), f"is the total, not yet divided. {remedy}"),
    ]


def candidate_mistakes(
    working: CentroidWorking, a: int, b: int, rounding: Rounding
) -> tuple[float, list[Slip]]:
    differences = [
        rounding(x) - rounding(y) for x, y in zip(working.centroid(a), working.centroid(b))
    ]
    squared = sum(difference**2 for difference in differences)
    if working.by_sse:
        return _rise_mistakes(squared, working.hierarchy.size[a], working.hierarchy.size[b])
    crosses = [
        working.hierarchy.distance(i, j)
        for i in working.hierarchy.members(a)
        for j in working.hierarchy.members(b)
    ]
    root = Slip("missing_square", math.sqrt(squared), "is the distance. Give its square.")
    square = Slip("missing_root", squared, "is the squared distance. Take the square root.")
    right, other = (square, root) if working.measure.is_squared else (root, square)
    mean = "is the mean of the cross pairs, as in average linkage. Measure between the centroids."
    blocks = "adds the absolute differences. Square each difference before you add."
    return right.value, [
        other,
        Slip("other_linkage", sum(crosses) / len(crosses), mean),
        Slip("other_measure", sum(map(abs, differences)), blocks),
    ]


def _rise_mistakes(squared: float, n_a: int, n_b: int) -> tuple[float, list[Slip]]:
    weight, sizes = n_a * n_b / (n_a + n_b), f"{n_a} × {n_b} / ({n_a} + {n_b})"
    rise, remedy = weight * squared, f"Multiply the squared distance by {sizes}."
    return rise, [
        Slip("ignored_sizes", squared, f"is the squared distance between the centroids. {remedy}"),
        Slip("ignored_sizes", squared / 2, f"halves it, as for two single objects. {remedy}"),
        Slip("missing_square", weight * math.sqrt(squared), f"has no square in it. {remedy}"),
        Slip("wrong_divisor", n_a * n_b * squared, f"is not divided by the two sizes. {remedy}"),
        Slip("other_linkage", math.sqrt(squared), f"is the distance, not a rise. {remedy}"),
        Slip(
            None, math.sqrt(2 * rise), "is the square root of 2 × ΔSSE. Give ΔSSE itself.", "again"
        ),
    ]


# Cards


def _stage(working: CentroidWorking, step: int, unknown: set[str]) -> Stage:
    """The centroids before this step, and its candidates, with `unknown` cells hidden."""
    words = working.words
    tables = {"data": data_grid(working.variables, words.names.short, working.notes, whole=True)}
    if step > 1:
        tables["centroids"] = hidden(working.table(step - 1), unknown)
    tables["found"] = hidden(working.merges(step, judged=False), unknown)
    panels: dict[str, Panel] = dict(tables)
    shares = {slot: 1.6 if slot == "found" else 1.0 for slot in tables}
    return Stage([Row(height_for(*tables.values()), shares)], panels, words.measure.facts)


def _students_coordinate(working: CentroidWorking, cluster: int, j: int, answers: Answers) -> Value:
    return answers.number(centroid_key(cluster, j), float(working.centroid(cluster)[j]))


def _followed_coordinate(working: CentroidWorking, cluster: int, j: int, answers: Answers) -> Value:
    """For a student who takes the weighted mean of the two old centroids."""
    size, parts = working.hierarchy.size, working.hierarchy.parts[cluster]
    totals = (size[part] * _students_coordinate(working, part, j, answers) for part in parts)
    return added(totals) / size[cluster]


def _followed_candidate(working: CentroidWorking, a: int, b: int, answers: Answers) -> Value:
    squared = added(
        (
            _students_coordinate(working, a, j, answers)
            - _students_coordinate(working, b, j, answers)
        )
        ** 2
        for j in range(len(working.variable_names))
    )
    if working.by_sse:
        n_a, n_b = working.hierarchy.size[a], working.hierarchy.size[b]
        return n_a * n_b / (n_a + n_b) * squared
    return squared if working.measure.is_squared else root(squared)


def _coordinate_card(working: CentroidWorking, cluster: int, j: int) -> Card:
    calculation, name = working.coordinate(cluster, j), working.words.name(cluster)
    scale = float(abs(working.variables.values[:, j]).max())
    targets, advice = marking(partial(coordinate_mistakes, working, cluster, j), scale)
    return Card(
        "number",
        f"What is {working.variable_names[j]} at the centroid of {name}?",
        exam_prompt=f"Find the centroid of {name}. Give its value of {working.variable_names[j]}.",
        cell=centroid_key(cluster, j),
        follows=partial(_followed_coordinate, working, cluster, j),
        name=calculation.name,
        advice=advice,
        targets=targets,
        hints=[hint("A centroid is the mean of its objects."), *first_stage(calculation)],
        solution=[calculation],
    )


def _candidate_card(working: CentroidWorking, a: int, b: int) -> Card:
    words, calculation = working.words, working.deciding(a, b)
    spread = float(np.ptp(working.variables.values, axis=0).max())
    scale = spread**2 if working.measure.is_squared else spread
    targets, advice = marking(partial(candidate_mistakes, working, a, b), scale)
    if working.by_sse:
        prompt = f"By how much would the SSE rise if {words.both(a, b)} merged?"
        sought = f"the increase in SSE if {words.both(a, b)} merge"
        rule = (
            "Find the squared distance between the two centroids. "
            "Multiply it by the two sizes, and divide by their total."
        )
        before = working.distance(a, b)
    else:
        sought = f"the {working.measure.title} between the centroids of {words.both(a, b)}"
        prompt = f"What is {sought}?"
        rule, before = "Treat each centroid as a point. A single object is its own centroid.", []
    hints = [hint(rule)]
    if before:
        hints.append(Hint(before))
    return Card(
        "number",
        prompt,
        exam_prompt=f"Find {sought}.",
        cell=working.deciding_key(a, b),
        follows=partial(_followed_candidate, working, a, b),
        name=calculation.name,
        advice=advice,
        targets=targets,
        hints=[*hints, *first_stage(calculation)],
        solution=[*before, calculation],
    )


def _value(working: CentroidWorking, a: int, b: int) -> float:
    return working.rise(a, b) if working.by_sse else working.apart(a, b)


def _choice_card(working: CentroidWorking, step: int) -> Card:
    words, hierarchy = working.words, working.hierarchy
    pairs = list(combinations(hierarchy.clusters(step - 1), 2))
    best = [{*hierarchy.merged(step)}, *map(set, words.ties(step)[1])]
    what = "rise in SSE" if working.by_sse else words.noun
    largest = max(_value(working, *pair) for pair in pairs)
    rivals, merged = rivals_by_centroids(words.recording, step), hierarchy.merged(step)

    def verdict(a: int, b: int) -> Verdict:
        value = _value(working, a, b)
        if {a, b} in best:
            return Verdict("right", f"No {what} is smaller than {number(value)}.")
        if {a, b} in rivals:
            chosen, least = apart(value, _value(working, *merged))
            return accepted(
                f"its {what} is {chosen}, and that of {words.pair(*merged)} is {least}",
                f"So go on by merging {words.both(*merged)}.",
            )
        text = f"Its {what} is {number(value)}. Look for the smallest."
        return Verdict("wrong", text, "wrong_extreme" if value == largest else None)

    return Card(
        "choice",
        "Which two clusters merge?",
        options={
            apart_key(*pair): AnswerOption(words.pair(*pair), verdict(*pair)) for pair in pairs
        },
        hints=[hint(working.rule), hint(f"Find the smallest {what} in the table of merges.")],
        solution=paragraphs(working.found(step)),
        omit_from_moodle=True,
    )


def _step_cards(working: CentroidWorking, step: int) -> Iterator[Card]:
    made = working.hierarchy.made(step - 1)
    columns = range(len(working.variable_names) if step > 1 else 0)
    pairs = new_candidates(working, step)
    asked = [(_coordinate_card(working, made, j), {centroid_key(made, j)}) for j in columns]
    asked += [
        (_candidate_card(working, *pair), {apart_key(*pair), rise_key(*pair)}) for pair in pairs
    ]
    if step < working.hierarchy.n - 1:
        asked.append((_choice_card(working, step), set()))
    for place, (card, _) in enumerate(asked):
        unknown = {key for _, keys in asked[place:] for key in keys}
        yield replace(
            card, label=working.words.label(step), stage=partial(_stage, working, step, unknown)
        )


def centroid_cards(recording: HierarchicalRecording, linkage: Linkage) -> list[Card]:
    """A tie goes on down whichever branch the student takes."""
    working = centroids_of(recording, linkage)
    cards: list[Card] = []

    def branch(step: int, pair: list[int], done: int) -> list[Card]:
        return centroid_cards(recording.following(step, pair), linkage)[done:]

    for step in range(1, len(recording)):
        cards += _step_cards(working, step)
        branches = {
            apart_key(*pair): partial(branch, step, pair, len(cards))
            for pair in working.words.ties(step)[1]
        }
        cards[-1] = replace(cards[-1], branches=branches)
    last = partial(_stage, working, len(recording) - 1, set())
    cards.append(Card("pause", "That merge puts all the objects in one cluster.", stage=last))
    title = working.words.title
    return [replace(card, title=title, skill=linkage.name, topic="linkage") for card in cards]


# On paper


def _question(working: CentroidWorking) -> Iterator[Block]:
    yield from table_rows(
        [data_grid(working.variables, working.words.names.short, working.notes, whole=True)]
    )
    what = "rise in SSE" if working.by_sse else f"{working.measure.title} between the centroids"
    task = f"At each step, give the {what} for every possible merge, and say which you make."
    yield Prose(paragraphs(f"Cluster these objects by {working.words.linkage.title}. {task}"), 0.6)


def centroid_sheet(recording: HierarchicalRecording, linkage: Linkage) -> Iterator[Block]:
    working = centroids_of(recording, linkage)
    yield from _question(working)
    if warnings := close_calls_by_centroids(working.words):
        yield Prose(warnings)
    for step in range(1, len(recording)):
        pair = working.hierarchy.merged(step)
        answer = f"{working.words.pair(*pair)}: {number(_value(working, *pair))}"
        is_tied = any(working.words.ties(earlier)[1] for earlier in range(1, step + 1))
        yield Step(f"Merge {step}", with_tie(answer, is_tied))
        yield Prose([say(bold(f"Merge {step}"))], 3 + 1.6 * len(new_candidates(working, step)))


def centroid_answers(recording: HierarchicalRecording, linkage: Linkage) -> Iterator[Block]:
    working = centroids_of(recording, linkage)
    yield from _question(working)
    for step in range(1, len(recording)):
        yield Prose([say(bold(f"Merge {step}")), *working.explain(step)], 1)
