"""A saved page holds the other ways through a run's ties."""

import base64
import gzip
import json

import numpy as np
import pytest
from driving import press
from playwright.sync_api import expect
from sweeps import quick_only_for

import tutor
from tutor import datasets
from tutor.render.web import tie_branches
from tutor.render.web.packing import as_slim_json, scene
from tutor.render.web.tie_branches import NO_ROOM, SAME_CLUSTERS, SEAM, packed_scenes

EQUAL = 1 - np.eye(12)


def unpacked(text):
    return json.loads(gzip.decompress(base64.b64decode(text)))["data"]


def frames_of_each_scene(story):
    first, others = map(unpacked, packed_scenes(story))
    scenes = [first["frames"]]
    for order, buttons in zip(others["scenes"], others["buttons"]):
        frames = json.loads(SEAM.join(others["pieces"][i] for i in order))["data"]["frames"]
        scenes.append([buttons.get(str(i), {}) | frame for i, frame in enumerate(frames)])
    return scenes


def whole_numbers(seed, n):
    return np.random.default_rng(seed).integers(10, size=(n, 2))


RUNS = {
    "Ward": lambda: tutor.hierarchical(datasets.eight_points(), "ward"),
    "languages": lambda: tutor.hierarchical(datasets.eleven_languages(), "complete"),
    "whole numbers": lambda: tutor.hierarchical(whole_numbers(1, 12), "complete"),
    "divisive": lambda: tutor.divisive(whole_numbers(2, 7), "manhattan"),
    "k-means": lambda: tutor.kmeans(datasets.eight_points(), start=[[2, 10], [2, 0]]),
    "farthest": lambda: tutor.kmeans([[0, 0], [0, 2], [2, 0], [2, 2], [1, 1]], 3, "farthest"),
    "online": lambda: tutor.kmeans([0, 2, 3], start=[["1", "2"], ["3"]], update="online"),
    "k-medoids": lambda: tutor.kmedoids(whole_numbers(3, 8), 3, measure="manhattan"),
}


@pytest.mark.parametrize("name", quick_only_for(RUNS.keys() - {"languages"}, RUNS))
def test_every_choice_has_a_button_and_later_every_one_that_changes_the_clusters(name):
    first = RUNS[name]().story()
    scenes = frames_of_each_scene(first)
    stories, waiting = {0: first}, [0]
    for number in waiting:
        story = stories[number]
        for moment, saved in zip(story.moments(range(story.steps)), scenes[number], strict=True):
            buttons = {choice["text"]: choice["scene"] for choice in saved.get("choices", ())}
            for choice in story.frame(*moment).get("choices", ()):
                other = story.branch(choice["ties"])
                if choice["text"] not in buttons:
                    assert number > 0
                    assert (other.result, saved["unoffered"]) == (story.result, SAME_CLUSTERS)
                elif (reached := buttons[choice["text"]]) in stories:
                    assert stories[reached].outcome == other.outcome
                else:
                    stories[reached] = other
                    waiting.append(reached)
    assert len(stories) == len(scenes) > 1
    last = stories[len(scenes) - 1]
    expected = json.loads(as_slim_json(scene(last, last.playable())))["data"]["frames"]
    assert [frame["slides"] for frame in scenes[-1]] == [frame["slides"] for frame in expected]


def test_a_page_that_is_full_says_so():
    story = tutor.hierarchical(datasets.eleven_languages()).story()
    packed = packed_scenes(story, most=2)
    assert len(unpacked(packed[1])["scenes"]) == 1
    assert NO_ROOM in [frame.get("unoffered") for frame in unpacked(packed[0])["frames"]]


def test_equal_distances_keep_to_the_room_and_say_what_is_left_out(monkeypatch):
    monkeypatch.setattr(tie_branches, "ROOM", 60_000)
    packed = packed_scenes(tutor.hierarchical(EQUAL).story())
    assert sum(map(len, packed)) < 66_000
    ties = [frame for frame in unpacked(packed[0])["frames"] if "choices" in frame]
    assert len(ties) == 10
    assert "too many choices" in ties[0]["unoffered"]
    assert NO_ROOM in [frame.get("unoffered") for frame in ties]


@pytest.mark.slow
def test_a_page_of_nine_points_on_a_grid_holds_over_100_ways_within_its_megabyte():
    story = tutor.hierarchical([[i % 3, i // 3] for i in range(9)], "complete").story()
    packed = packed_scenes(story)
    assert len(unpacked(packed[1])["scenes"]) > 100
    assert sum(map(len, packed)) < 1.05 * tie_branches.ROOM


def test_a_choice_in_kmeans_is_followed_and_kept_at_a_reload(show):
    page = show(RUNS["k-means"](), "#step=1")
    press(page, "Put A2 in cluster 2 instead")
    expect(page.get_by_role("status").first).to_contain_text("follows your choice")
    page.reload()
    press(page, "Put A2 in cluster 1 instead")
    expect(page.get_by_role("status").first).to_contain_text("lowest-numbered cluster")
