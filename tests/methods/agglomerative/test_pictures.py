"""What a hierarchical run draws beside its matrix."""

import math
import re

import pytest
from contract.cases import distances_by
from examples import cloud

import tutor
from tutor.measures import MEASURES


def test_under_cosine_the_angle_drawn_is_that_of_the_merge():
    run = tutor.hierarchical(cloud(3, 6), "complete", "cosine")
    for step, height in enumerate(run.heights, start=1):
        labels = run.story().frame(step, 0)["panels"]["map"]["layers"][-1]["items"]
        assert float(labels[-1].text.rstrip("°")) == round(math.degrees(math.acos(1 - height)), 1)
        assert [label.text in side for label, side in zip(labels, run[step].merged)] == [True] * 2


@pytest.mark.parametrize("measure", MEASURES)
def test_the_first_slide_works_out_the_entry_that_it_marks(measure):
    distances = distances_by(measure)
    first = tutor.hierarchical(distances).story().frame(0, 0)["slides"][0]
    assert first.working.value == pytest.approx(distances.matrix.iloc[0, 1])


@pytest.mark.parametrize("linkage", ["single", "complete"])
def test_among_equally_close_members_the_line_joins_the_two_that_are_named(linkage):
    names, points = "ABCD", [(0, 0), (0, 1), (5, 1), (5, 0)]
    if linkage == "complete":
        points[2:] = points[:1:-1]
    table = "\n".join(f"{name} {x} {y}" for name, (x, y) in zip(names, points))
    story = tutor.hierarchical(f"name x y\n{table}", linkage).story()
    layers = story.frame(3, 0)["panels"]["map"]["layers"]
    dots, [line] = layers[1]["items"], layers[-1]["items"]
    note = story.notes[""]["5:4"]()
    named = re.search(r"entry for (.) and (.)", note["lines"][-1]).groups()
    assert {names[dots.index(end)] for end in line} == set(named)
    assert set(note["draw"][0]["items"][0]) == set(line)
