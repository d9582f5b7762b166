"""The browser gets back just the scene that Python made short."""

import json

import numpy as np
import pytest

import tutor
from tutor import datasets
from tutor.render.web import assets
from tutor.render.web.packing import as_json, as_slim_json, scene
from tutor.scene.parts import Slide
from tutor.scene.slides import InTurn

POINTS = np.random.default_rng(0).normal(size=(18, 3))
SHOWN = {
    "a heat map": lambda: tutor.hierarchical(POINTS, "average"),
    "two views": lambda: tutor.hierarchical(POINTS[:5], "ward", standardize=True),
    "lanes": lambda: tutor.compare(
        *(tutor.hierarchical(datasets.five_objects(), name) for name in ("single", "average"))
    ),
    "k-means": lambda: tutor.kmeans(POINTS[:6], 2),
}


def with_named_fields(value):
    if isinstance(value, Slide):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: with_named_fields(part) for name, part in value.items()}
    return list(map(with_named_fields, value)) if isinstance(value, list | InTurn) else value


@pytest.mark.parametrize("name", SHOWN)
def test_a_scene_is_restored_whole(new_page, name):
    story, again = SHOWN[name]().story(), SHOWN[name]().story()
    whole = scene(story, story.playable(), shorten=dict)
    sent = as_slim_json(scene(again, again.playable()))
    code = assets.script("common/root.js")
    restore = f"""text => {{{code}
        const scene = restored(JSON.parse(text));
        for (const notes of Object.values(scene.notes))
            for (const key in notes) notes[key] = noteOf(notes[key]);
        return JSON.stringify(scene);
    }}"""
    restored = json.loads(new_page().evaluate(restore, sent))
    is_same = restored == json.loads(as_json(with_named_fields(whole)))
    assert is_same  # pytest's account of two whole scenes would take minutes.


def test_after_forgetting_every_cell_has_its_note_again():
    story = SHOWN["a heat map"]().story()
    first, second = (json.loads(as_json(scene(story, story.playable()))) for _ in range(2))
    panels = [panel for frame in second["frames"] for panel in frame["panels"].values()]
    keys = {key for panel in panels for row in panel.get("rows", ()) for _, _, key in row if key}
    assert len(keys) > 200
    for key in keys:
        assert second["notes"][""][key]["lines"] == first["notes"][""][key]["lines"]


@pytest.mark.parametrize("name", SHOWN)
def test_a_story_writes_the_same_scene_again_after_forgetting(name):
    story = SHOWN[name]().story()
    first, second = (json.loads(as_json(scene(story, story.playable()))) for _ in range(2))
    is_same = (first["frames"], first["cuts"]) == (second["frames"], second["cuts"])
    assert is_same
    shown = json.dumps([second["frames"], second["cuts"]])
    keys = [(lane, key) for lane, notes in first["notes"].items() for key in notes]
    keys = [(lane, key) for lane, key in keys if f'"{key}"' in shown]
    assert len(keys) > 40
    for lane, key in keys:
        assert second["notes"][lane][key]["lines"] == first["notes"][lane][key]["lines"]
