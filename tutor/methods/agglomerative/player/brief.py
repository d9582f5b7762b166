"""What a student hands in: each matrix, and the merge that is read from it."""

from collections.abc import Iterator

from tutor.engine.tied_merges import possibly_tied
from tutor.judging.player.brief_tree import MOST_LISTED
from tutor.methods.agglomerative.player.matrices import Matrices
from tutor.methods.agglomerative.player.words import HierarchicalWords
from tutor.scene.brief import TOO_MANY, Decision, data_table
from tutor.scene.tables import MOST_NUMBERS
from tutor.text.sentences import Sentence, bold, say


def merges(words: HierarchicalWords) -> list[Sentence]:
    """Each merge and its height; of too many, the last."""
    steps = range(1, len(words.recording))
    lines = [say(f"These are the last {MOST_LISTED} merges.")] if len(steps) > MOST_LISTED else []
    for step in steps[-MOST_LISTED:]:
        p, q, _ = words.coloured_names(step)
        level = bold(words.level(words.hierarchy.made(step)))
        merge = f"Merge {step}: {p} and {q} join at {words.place} {level}."
        lines.append(say(merge, words.short_tie(step), *_unnamed(words, step)))
    return lines


def decisions(words: HierarchicalWords, matrices: Matrices) -> Iterator[Decision]:
    n, variables = len(words.recording), words.space.measured
    has_tables = n <= MOST_NUMBERS
    _, rule = words.start()
    yield Decision(lines=[say(words.measure.facts, rule, "" if has_tables else TOO_MANY)])
    if has_tables and variables:
        yield Decision([data_table(variables, words.names)])
    may_be_tied = range(n) if has_tables else possibly_tied(words.hierarchy)
    for step in range(1, n):
        line = say(
            bold(f"Merge {step}."),
            words.found(step),
            f"They become {words.coloured_names(step)[2]}." if step < n - 1 else "",
            words.short_tie(step) if step in may_be_tied else "",
            words.near_miss(step),
            *_unnamed(words, step),
        )
        yield Decision([matrices.ringed(step)] if has_tables else [], [line])


def _unnamed(words: HierarchicalWords, step: int) -> list[Sentence]:
    """The members of the new cluster, if its name leaves some out and it is not the whole."""
    is_last = step == len(words.recording) - 1
    return [] if is_last else words.left_unnamed([words.hierarchy.made(step)])
