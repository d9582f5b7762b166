"""The key to a sheet: the answer in one line, for marking at a glance, and then the working."""

from collections.abc import Sequence
from string import ascii_lowercase

from tutor.exercises import means_ties
from tutor.exercises.cards import Card
from tutor.model.means import Means
from tutor.model.tree import Tree
from tutor.narration.linkages import title
from tutor.narration.merges import TreeWords
from tutor.narration.numbers import number
from tutor.narration.rounds import MeansWords
from tutor.narration.text import mark
from tutor.scene.practice.sheets import Block, asked, stage_block
from tutor.scene.rounds import MeansStory


def _answers(first: str, others: Sequence[str], heading: str = "Answer:") -> list[str]:
    tied = mark("With the other choice in the tie:", "b")
    return [f"{mark(heading, 'b')} {first}.", *(f"{tied} {other}." for other in others)]


def _merges(tree: Tree) -> str:
    words = TreeWords(tree)
    return "; ".join(
        f"{words.pair(*two)} at {words.level(c)}" for c, two in tree.record.parts.items()
    )


def tree_answers(tree: Tree, heading: str = "Answer:") -> list[str]:
    ties = [(s, pair) for s in range(1, len(tree)) for pair in tree.record.ties(s).tolist()]
    return _answers(_merges(tree), [_merges(tree.following(*tie)) for tie in ties], heading)


def compared_answers(trees: Sequence[Tree]) -> list[str]:
    """For one matrix under several linkages, of which single and complete disagree."""
    lines = []
    for tree in trees:
        names = TreeWords(tree).names
        cut = " and ".join(names.in_full(tree.record.members(c)) for c in tree.cut(k=2))
        lines += tree_answers(tree, f"Answer: {title(tree.linkage)}.")
        lines.append(f"Its two clusters are {cut}.")
    return [
        *lines,
        f"{mark('The cuts of single and complete linkage differ.', 'b')} Single linkage keeps the "
        "smaller of the two old entries, so one close pair of members is enough to join two "
        "clusters. Complete linkage keeps the larger, so every pair must be close.",
    ]


def _ending(run: Means) -> str:
    names, last = MeansWords(run).names, len(run) - 1
    homes = run.assignment(last).tolist()
    groups = ([i for i, home in enumerate(homes) if home == c] for c in range(run.k))
    return (
        f"it stops in round {run.states[last].round}, with {' '.join(map(names.in_full, groups))} "
        f"and an SSE of {number(run.sse(last) or 0)}"
    )


def means_key(run: Means) -> list[Block]:
    story = MeansStory(run)
    others = [
        _ending(means_ties.following(run, step, i, c))
        for step in range(len(run))
        for i, tied in run.ties(step).items()
        for c in tied
        if c != run.assignment(step)[i]
    ]
    blocks = [Block(_answers(_ending(run), others))]
    for step in range(1, len(run)):
        label, *lines = story.explain(step)
        lines = lines[: -len(story.words.sse(step))]  # The sheet does not ask for the SSE.
        opening, shown = f"{mark(label, 'b')} {lines[0]}", []
        if run.states[step].action == "assign":
            panels = story.last_frame(step)["panels"]
            shown = [(panels["table"], 1.3), (panels["map"], 1.0)]
        blocks.append(Block([opening], shown, (1.4 * len(run.labels) + 4) * bool(shown)))
        blocks.append(Block(lines[1:], (), 0.6))
    return blocks


def question_key(cards: Sequence[Card]) -> list[Block]:
    blocks = [stage_block(cards)]
    for place, card in enumerate(asked(cards), 1):
        lettered = zip(ascii_lowercase, card.options.values())
        right = [f"({a})  {o.text}" for a, o in lettered if o.verdict.outcome == "right"]
        lines = [f"{mark(f'{place}.', 'b')} {card.prompt}", *right, *card.solution]
        blocks.append(Block(lines, (), 1))
    return blocks
