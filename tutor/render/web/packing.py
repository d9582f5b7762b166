"""A story as one short text for the browser; `unpack` in common/root.js undoes it."""

import base64
import gzip
import json
from collections.abc import Callable, Sequence
from typing import Any

from tutor import limits
from tutor.render.web.slimming import Slimmer, slim_note
from tutor.scene.blocks import Block, Heading, Panels, Prose
from tutor.scene.palette import MARKERS
from tutor.scene.parts import Note
from tutor.scene.slides import InTurn
from tutor.scene.story import Cut, Story
from tutor.text import notation
from tutor.text.calculations import Calculation
from tutor.text.sentences import say

EFFORT, EFFORT_IF_LONG = 4, 2
"""Levels of gzip."""
LONG_TEXT = 2_000_000
"""In bytes. A longer scene is compressed a third faster, and comes out a seventh larger."""


def scene(
    story: Story,
    steps: Sequence[int],
    printable: bool = True,
    cut: Cut | None = None,
    shorten: Callable[[Note], object] = slim_note,
) -> dict[str, Any]:
    """All that the player needs for these steps; `Scene` in stage/types.d.ts.

    A `printable` one also holds the brief solution, which ends with the `cut`. Each note is
    shortened as soon as it is written, so that thousands of workings are never held at once.
    """
    story.prepare(steps)
    frames = [story.frame(*moment) for moment in story.moments(steps)]
    cuts = story.cuts() if steps[-1] == story.steps - 1 else None
    notes = {}
    for lane, writers in story.notes.items():
        keys = sorted(writers, key=len)  # This brings notes of a kind together, which is quicker.
        notes[lane] = {key: shorten(writers[key]()) for key in keys}
    whole = outline(story, steps) | {"frames": frames, "cuts": cuts, "notes": notes}
    if printable:
        is_short = set(story.steps_in_full()) <= set(steps) and len(steps) <= limits.EXPORT_FRAMES
        whole["brief"] = list(map(_paper_block, story.brief(cut))) if is_short else []
    story.forget()
    return whole


def _paper_block(block: Block) -> dict[str, Any]:
    """`PaperBlock` in stage/types.d.ts."""
    match block:
        case Heading(text):
            return {"heading": text}
        case Prose(lines):
            return {"lines": lines}
        case Panels(panels):
            return {"panels": [panel for panel, _ in panels if panel]}
    return {}


def outline(story: Story, steps: Sequence[int]) -> dict[str, Any]:
    """A scene, but for its frames, cuts and notes."""
    return {
        "title": story.title,
        "summary": say(story.summary, story.notice(steps)),
        "layout": story.layout,
        "beats": story.beats,
        "algorithm": story.algorithm,
        "views": story.views,
        "markers": MARKERS,
    }


def _written(value: Any) -> Any:
    """A calculation goes as its notation, slides as a list, and a function as its value."""
    if isinstance(value, InTurn):
        return list(value)
    if not isinstance(value, Calculation):
        return value()
    stages = [[sign, *parts] for (sign, _), parts in zip(value.stages, notation.stages(value))]
    return {"name": notation.name(value), "stages": stages}


def as_json(data: Any, write_other: Callable[[Any], Any] = _written) -> str:
    return json.dumps(
        data, separators=(",", ":"), allow_nan=False, check_circular=False, default=write_other
    )


def as_slim_json(data: Any) -> str:
    """With what is shown many times written once; see slimming.py."""
    slimmer = Slimmer()

    def refer(value: Any) -> Any:
        return slimmer.calculation(value) if isinstance(value, Calculation) else value()

    # The shared list comes last, since it grows while the data is written.
    return as_json({"data": slimmer.slim(data), "shared": slimmer.shared}, refer)


def pack(data: Any, is_short_of_room: bool = False) -> str:
    """Compressed, for whatever is saved or goes over a network."""
    text = as_slim_json(data).encode()
    effort = EFFORT if is_short_of_room or len(text) < LONG_TEXT else EFFORT_IF_LONG
    return base64.b64encode(gzip.compress(text, effort, mtime=0)).decode()
