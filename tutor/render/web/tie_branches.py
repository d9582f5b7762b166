"""The other ways through a run's ties, for a page that has no Python to work them out."""

import zlib
from collections import deque
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from tutor.render.web.packing import EFFORT, as_json, as_slim_json, pack, scene
from tutor.scene.parts import Choice
from tutor.scene.story import Story

FEW_OBJECTS = 12
ROOM = 760_000
"""The bytes for a run's scenes. With its script and its picture, a page stays under 1 MB."""
MOST_ON_A_PAGE = 150
MOST_IN_A_NOTEBOOK = 32
"""Scenes. Each takes as long to write as the run itself, and in a notebook someone is waiting."""
MOST_TRIED = 1_500
"""Choices. With equal distances each branch has dozens more, and trying them all is slow."""
LARGER_RUN_BYTES = 70_000
"""A run of more than FEW_OBJECTS gets as many scenes as would fit in this, with nothing shared."""
SEAM = '{"'
"""Where a scene's JSON is cut into pieces; `branchScene` in player/page.js joins them."""

SAME_CLUSTERS = "A choice that has no button here ends in the same clusters."
NO_ROOM = "This page has no room for every way through the ties, so not every choice has a button."


class Fork(NamedTuple):
    """A choice in a tie, and where it leads."""

    place: int
    """Which frame offers it."""
    choice: Choice
    outcome: object
    changes_clusters: bool


class PackedSize:
    """About how many bytes a growing list takes once it is packed."""

    def __init__(self) -> None:
        self.compressor = zlib.compressobj(level=EFFORT)
        self.bytes = 0.0

    def add(self, items: object) -> None:
        compressed = self.compressor.compress(as_json(items).encode())
        compressed += self.compressor.flush(zlib.Z_SYNC_FLUSH)
        self.bytes += len(compressed) * 4 / 3  # Base64 writes three bytes as four.


class Pieces:
    """Scenes as lists of numbered pieces of text, so that what they share is stored once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.scenes: list[list[int]] = []
        self.size_of_pieces, self.size_of_scenes = PackedSize(), PackedSize()

    def add(self, shown: dict[str, Any], room: int) -> bool:
        """Add a scene; or return False, if that would take the packed size over `room`."""
        pieces = as_slim_json(shown).split(SEAM)
        unseen = [piece for piece in dict.fromkeys(pieces) if piece not in self.numbers]
        numbers = self.numbers | {piece: i for i, piece in enumerate(unseen, len(self.numbers))}
        order = [numbers[piece] for piece in pieces]
        self.size_of_pieces.add(unseen)
        self.size_of_scenes.add(order)
        if self.size_of_pieces.bytes + self.size_of_scenes.bytes > room:
            return False
        self.numbers = numbers
        self.scenes.append(order)
        return True


class Branch:
    """One way through the ties. Its choices are taken out of its scene, by the frame's place."""

    def __init__(self, story: Story, printable: bool) -> None:
        self.story = story
        self.scene = scene(story, story.playable(), printable)
        self.choices: dict[int, list[Choice]] = {}
        for place, frame in enumerate(self.scene["frames"]):
            if choices := frame.pop("choices", None):
                self.choices[place] = choices

    def forks(self, ends: dict[str, tuple[object, object]]) -> dict[int, list[Fork]]:
        """`ends` keeps each choice's outcome and result, since many branches offer the same."""
        result = self.story.result
        forks: dict[int, list[Fork]] = {place: [] for place in self.choices}
        for place, choices in self.choices.items():
            for choice in choices:
                ties = repr(choice["ties"])
                if ties not in ends:
                    ends[ties] = self.story.end_of(choice["ties"])
                outcome, other_result = ends[ties]
                forks[place].append(Fork(place, choice, outcome, other_result != result))
        return forks


def _in_turn(forks: dict[int, list[Fork]]) -> Iterator[Fork]:
    """One choice of each tie, then a second, and so on; first those that change the clusters."""
    ties = [sorted(tie, key=lambda fork: not fork.changes_clusters) for tie in forks.values()]
    return (fork for turn in zip_longest(*ties) for fork in turn if fork)


def _buttons(forks: dict[int, list[Fork]], held: dict[object, int]) -> dict[int, dict[str, Any]]:
    """For each frame with a tie: the choices that the page holds, and a word on any others."""
    buttons: dict[int, dict[str, Any]] = {}
    for place, tie in forks.items():
        choices = [
            {"text": fork.choice["text"], "scene": held[fork.outcome]}
            for fork in tie
            if fork.outcome in held
        ]
        buttons[place] = {"choices": choices}
        left_out = [fork for fork in tie if fork.outcome not in held]
        if any(fork.changes_clusters for fork in left_out):
            buttons[place]["unoffered"] = NO_ROOM
        elif left_out:
            buttons[place]["unoffered"] = SAME_CLUSTERS
    return buttons


def _with_buttons(shown: dict[str, Any], buttons: dict[int, dict[str, Any]]) -> dict[str, Any]:
    """A frame keeps what it already says of choices that it does not offer."""
    frames = [buttons.get(place, {}) | frame for place, frame in enumerate(shown["frames"])]
    return shown | {"frames": frames}


def packed_scenes(story: Story, most: int = MOST_ON_A_PAGE, printable: bool = True) -> list[str]:
    """The story; and, if it has ties, a second text with the other ways through them.

    These are every choice in the story's ties, and then, on each branch, every choice that changes
    the clusters: up to `most` scenes in all, while there is room.
    """
    first = Branch(story, printable)
    if not first.choices:
        return [pack(first.scene)]
    no_buttons = {place: {"unoffered": NO_ROOM} for place in first.choices}
    alone = pack(_with_buttons(first.scene, no_buttons))
    if len(story.names.short) > FEW_OBJECTS:
        most = min(most, LARGER_RUN_BYTES // len(alone))
    if most <= 1:
        return [alone]

    pieces = Pieces()
    ends: dict[str, tuple[object, object]] = {}
    held = {story.outcome: 0}
    forks = [first.forks(ends)]
    ahead = deque(_in_turn(forks[0]))
    behind: deque[Fork] = deque()  # Ties that one must step back to, after following a choice.
    while (ahead or behind) and len(held) < most and len(ends) < MOST_TRIED:
        taken = (ahead or behind).popleft()
        if taken.outcome in held:
            continue
        branch = Branch(story.branch(taken.choice["ties"]), printable)
        if not pieces.add(branch.scene, ROOM - len(alone)):
            break
        held[taken.outcome] = len(held)
        forks.append(branch.forks(ends))
        for fork in _in_turn(forks[-1]):
            if fork.changes_clusters:
                (ahead if fork.place >= taken.place else behind).append(fork)

    buttons = [_buttons(ties, held) for ties in forks]
    others = {"pieces": list(pieces.numbers), "scenes": pieces.scenes, "buttons": buttons[1:]}
    return [pack(_with_buttons(first.scene, buttons[0])), pack(others, is_short_of_room=True)]
