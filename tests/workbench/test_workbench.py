"""The workbench, through its controls in Python and then by hand in JupyterLab."""

import gc
import random

import ipywidgets
import pytest
from driving import press, rows, serious_violations
from playwright.sync_api import expect

import tutor
from tutor import datasets
from tutor.workbench.controls import DATA_SETS


def choose(bench, **settings):
    for name, value in settings.items():
        bench.controls.settings[name].value = value


def edit(bench, **message):
    bench.editor._handle_custom_msg(message, [])


def assert_code_makes_the_run(bench):
    assert bench.error == ""
    assert eval(bench.code, {"tutor": tutor}).explain(1) == bench.run.explain(1)


def test_an_edit_records_anew_at_the_same_step_and_can_be_undone():
    bench = tutor.explore()
    bench.player.step, bench.player.beat = 2, 1
    edit(bench, what="cell", index=2, column=0, text="1,5")
    assert bench.run.heights == [1.5, 2, 5, 6]
    assert (bench.player.step, bench.player.beat) == (2, 1)
    assert_code_makes_the_run(bench)
    bench.controls.data.value = "eight_points"
    bench.controls.data.value = ""
    assert bench.run.heights == [1.5, 2, 5, 6]
    for _ in range(3):
        bench.controls.undo.click()
    assert bench.code == "tutor.hierarchical(tutor.datasets.five_objects(), linkage='single')"


def test_errors_show_and_lose_no_edits():
    bench = tutor.explore()
    edit(bench, what="cell", index=1, column=0, text="-4")
    assert "negative" in bench._message.value
    assert "last run that worked" in bench._message.value
    edit(bench, what="cell", index=4, column=2, text="1")
    edit(bench, what="cell", index=1, column=0, text="<b>")
    assert "&lt;b&gt;" in bench._message.value
    bench.controls.text.value = "a,b\n1,\n2,3\n4,5"
    bench.controls.use_text.click()
    assert bench.error
    edit(bench, what="cell", index=1, column=0, text="4")
    assert bench.run.heights == [1, 3, 4, 5]


@pytest.mark.parametrize("name", DATA_SETS.values())
def test_every_data_set_runs(name):
    bench = tutor.explore()
    bench.controls.data.value = name
    assert name in bench.code
    assert_code_makes_the_run(bench)


def test_settings_points_and_centroids():
    bench = tutor.explore(tutor.distances(datasets.eight_points(), "manhattan"))
    assert bench.run.distances.measure == "manhattan"
    choose(bench, measure="minkowski", p=4, standardize=True, beside="ward")
    assert bench.run.titles == ("single linkage", "Ward's linkage")
    assert_code_makes_the_run(bench)
    choose(bench, algorithm="kmeans", k=3, start="first", standardize=False)
    edit(bench, what="centroid", index=1, by=[1, 0])
    edit(bench, what="delete", index=0)
    edit(bench, what="new", to=[0.5, 0.5])
    assert bench.run[0].centroids.to_numpy().tolist() == [[2, 10], [2.5, 5], [8, 4]]
    assert bench.run[1].labels.index[[0, -1]].tolist() == ["A2", "A"]
    assert_code_makes_the_run(bench)
    choose(bench, k=2)
    assert bench.run.k == 2


def test_comparing_starts():
    bench = tutor.explore()
    bench.controls.data.value = "bad_start"
    bench.controls.try_starts.click()
    assert bench.controls.starts.value == "SSE 16: first"
    assert bench.controls.starts.options[0].startswith("SSE 1: random")
    bench.controls.starts.index = 0
    assert bench.run[-1].sse == 1


def test_a_tie_followed_in_the_player_is_in_the_run_and_the_code():
    bench = tutor.explore([0, 2, 4, 7])
    choose(bench, linkage="complete")
    bench.player._handle_custom_msg({"ties": {"1": ["2", "3"]}}, [])
    assert bench.run.heights == [2, 4, 7]
    assert_code_makes_the_run(bench)


def test_500_changes_leave_no_pile():
    bench, dice = tutor.explore(datasets.shape("bad_start")), random.Random(0)
    controls = [*bench.controls.settings.values()]

    def pile(changes):
        for _ in range(changes):
            control = dice.choice([c for c in controls if hasattr(c, "options")])
            control.index = (control.index + 1) % len(control.options)
        gc.collect()
        alive = [type(thing).__name__ for thing in gc.get_objects()]
        widgets = [
            thing for thing in gc.get_objects() if issubclass(type(thing), ipywidgets.Widget)
        ]
        listeners = sum(
            len(x) for w in widgets for kinds in w._trait_notifiers.values() for x in kinds.values()
        )
        heavy = sum(name in ("Picture", "Tree", "Means") for name in alive)
        return len(widgets), listeners, heavy

    before, after = pile(20), pile(500)
    assert after[0] <= before[0]
    assert after[1] <= before[1]
    assert after[2] <= before[2] + 2


def test_by_hand_in_jupyterlab(lab, new_page):
    page = new_page((1600, 1300))
    lab.run(page, ["import tutor\nbench = tutor.explore()\nbench"])
    player = page.get_by_role("group", name="Player")
    press(player, "Next")
    page.get_by_label("3, 1", exact=True).fill("1")
    page.keyboard.press("Enter")
    expect(player.get_by_role("status")).to_contain_text(
        "the smallest distance is 1, between 1 and 3"
    )

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload (").click()
    content = b"name;x;y\r\nA;0;0\r\nB;0;1\r\nC;4;0\r\nD;4;1\r\n"
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": content})
    expect(player).to_contain_text("4 objects, 2 variables")
    page.get_by_label("Algorithm", exact=True).select_option(label="k-means")
    page.get_by_label("Start", exact=True).select_option("first")
    lab.wait_for(page, "bench.run[-1].sse", "16.0")

    def centre(name):
        box = page.get_by_role("button", name=name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    expect(page.get_by_role("button", name="Centroid 2: x 0, y 1")).to_be_visible()
    (x, y), across = centre("Centroid 2"), centre("D: ")[0] - centre("B: ")[0]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y, steps=6)
    page.mouse.up()
    lab.wait_for(
        page,
        "bench.run[0].centroids.values.tolist(), bench.run[-1].sse",
        "([[0.0, 0.0], [4.0, 1.0]], 1.0)",
    )

    page.mouse.click(centre("A: ")[0] + across / 2, centre("A: ")[1])
    expect(page.get_by_role("button", name="E: x 2, y 0")).to_be_visible()
    page.get_by_role("button", name="A: ").focus()
    page.keyboard.press("Delete")
    expect(page.get_by_role("button", name="A: ")).to_have_count(0)
    expect(player.locator('[data-slot="table"]')).to_contain_text("E")
    assert [row[0] for row in rows(player, "table")] == ["B", "C", "D", "E"]
    assert serious_violations(page, ".jp-OutputArea") == []
    page.get_by_label("k", exact=True).fill("9")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="k cannot be 9")).to_be_visible()
