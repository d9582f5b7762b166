"""On a laptop the matrix gets its room first, and on a phone the picture comes first."""

from functools import partial

import numpy as np
import pytest
from contract.cases import PLAIN
from driving import press, rows
from playwright.sync_api import expect
from real_names import REGIONS, regions, ten_regions

import tutor
from tutor import datasets

LAPTOP, PHONE = (1280, 720), (390, 664)
# In pixels, on that laptop: a saved page, the course's pages, and JupyterLab with its sidebar.
HOSTS = (1264, 1032, 828)
# Steps to the end. Lists each table that is cut, and each slot that moves within its layout.
WALK = """() => {
    const root = document.querySelector(".ct-root"), faults = [], places = new Map();
    while (true) {
        const slots = [...root.querySelectorAll(".ct-slot")];
        const where = `${root.clientWidth} px, step ${root.dataset.step}`;
        for (const slot of slots) {
            const table = slot.querySelector("table")?.getBoundingClientRect();
            const box = slot.getBoundingClientRect(), name = slot.dataset.slot;
            const part = slot.querySelector(".ct-part");
            if (part) faults.push(`${where}, ${name}: ${part.textContent}`);
            if (table && Math.max(table.right - box.right, table.bottom - box.bottom) > 3)
                faults.push(`${where}, ${name}: sticks out`);
            const key = [name, ...slots.map(other => other.dataset.slot)].join();
            const place = [box.x, box.y + scrollY, box.width, box.height].map(Math.round).join();
            if (place !== (places.get(key) ?? place)) faults.push(`${where}, ${name}: jumps`);
            places.set(key, place);
        }
        const next = root.querySelector('.ct-bar [data-act="next"]');
        if (!next || next.ariaDisabled === "true") return faults;
        next.click();
    }
}"""


def letters(n=10):
    values = np.random.default_rng(2).integers(0, 40, (n, 2))
    return tutor.read(values, labels=list("ABCDEFGHIJ"[:n]))


def run_of(case, data):
    options = {name: value for name, value in case.options.items() if name != "measure"}
    return case.method.function(data, **options)


SHOWN = {
    **{f"{case}, letters": lambda case=case: run_of(case, letters()) for case in PLAIN},
    **{f"{case}, regions": lambda case=case: run_of(case, ten_regions()) for case in PLAIN},
    "five points": lambda: tutor.hierarchical(letters(5)),
    "cities": lambda: tutor.hierarchical(datasets.italian_cities()),
    "ward": lambda: tutor.hierarchical(regions(), "ward", standardize=True),
    "distances": lambda: tutor.distances(ten_regions()),
    "two runs": lambda: tutor.compare(letters(), linkage=["single", "complete"]),
    "three runs": lambda: tutor.compare(letters(7), linkage=["single", "complete", "average"]),
    "two runs, regions": lambda: tutor.compare(ten_regions(), linkage=["single", "complete"]),
}


def narrow_to(page, width):
    page.locator(".ct-root").first.evaluate("(root, w) => root.style.width = `${w}px`", width)
    page.keyboard.press("Home")
    for _ in range(3):
        page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize("name", SHOWN)
def test_on_a_laptop_every_table_is_whole_and_nothing_jumps(show, name):
    page = show(SHOWN[name](), size=LAPTOP, reduced_motion="reduce")
    faults = []
    for width in HOSTS:
        narrow_to(page, width)
        faults += page.evaluate(WALK)
    assert faults == []


def test_runs_on_long_names_each_show_their_matrix(show):
    page = show(SHOWN["two runs, regions"](), size=LAPTOP)
    assert [len(rows(page, f"{lane}.matrix")) for lane in (0, 1)] == [10, 10]
    assert page.locator('[data-slot="0.map"] .ct-text').count() == 10


def test_names_take_the_colours_of_the_pair_even_in_a_crowd(show):
    crowd = [[x / 100, y / 100] for x in (0, 2, 4) for y in (0, 2, 4)]
    run = tutor.hierarchical([*crowd, [9, 9], [9, 9.001]])
    names = run.story().frame(1, 0)["panels"]["map"]["layers"][2]
    assert names["spare"], "some are to be placed out of turn"
    page = show(run, size=LAPTOP)
    page.get_by_role("button", name="Next").click()
    for role, name in (("p", "10"), ("q", "11")):
        assert page.locator(f'[data-slot="map"] .ct-text.ct-{role}').all_text_contents() == [name]


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
@pytest.mark.parametrize("variables", [2, 5])
def test_a_scatter_plot_names_each_of_ten_objects(show, variables, size):
    page = show(tutor.hierarchical(regions(10, variables)), size=size)
    assert sorted(page.locator('[data-slot="map"] .ct-text').all_text_contents()) == sorted(REGIONS)


def test_the_walk_finds_a_table_that_is_cut(show):
    page = show(tutor.hierarchical(letters()), size=PHONE)
    assert any("columns" in fault for fault in page.evaluate(WALK))


def test_columns_that_are_numbered_have_the_numbers_of_their_rows(show):
    run = tutor.hierarchical(ten_regions())
    page = show(run, size=LAPTOP)
    narrow_to(page, HOSTS[-1])
    heads = page.locator('[data-slot="before"]').get_by_role("columnheader").all_text_contents()
    names = [row[0].split(".\u00a0") for row in rows(page, "before")]
    assert names == [list(pair) for pair in zip(heads, REGIONS, strict=True)]


def test_a_practice_has_its_matrix_whole(show):
    page = show(tutor.practice(tutor.hierarchical(letters())), size=(HOSTS[-1], 720))
    for _ in range(6):
        expect(page.locator("table").first).to_be_visible()
        assert page.locator(".ct-part").count() == 0
        page.locator('[data-act="reveal"], [data-act="next"]').first.click()


@pytest.mark.parametrize("case", PLAIN, ids=str)
def test_on_a_phone_the_picture_is_on_the_first_screen(show, case):
    page = show(run_of(case, letters(8)), size=PHONE)
    picture = page.locator(".ct-slot").first
    expect(picture.locator("table, svg").first).to_be_in_viewport(ratio=1)
    assert picture.bounding_box()["y"] < PHONE[1] / 4


@pytest.mark.parametrize("data", [partial(letters, 8), letters, regions, ten_regions])
def test_on_a_phone_the_new_row_is_whole(show, data):
    run = tutor.hierarchical(data(), "average")
    page = show(run, "#step=1", size=PHONE)
    for step in range(1, len(run.heights)):
        old, matrix = run[step - 1].matrix, run[step].matrix
        (new,) = matrix.index.difference(old.index)
        entries = page.locator('[data-slot="before"] td.ct-n[data-key]')
        shown = sorted(float(text) for text in entries.all_text_contents())
        assert shown == pytest.approx(sorted(matrix[new].drop(new)), abs=0.006)
        edges = entries.evaluate_all("all => all.map(e => e.getBoundingClientRect().right)")
        assert max(edges) <= PHONE[0]
        press(page, "Next", 3)


@pytest.mark.parametrize("data", [datasets.five_objects, datasets.italian_cities])
def test_on_a_phone_where_runs_differ_is_on_the_first_screen(show, data):
    page = show(tutor.compare(data(), linkage=["single", "complete"]), size=PHONE)
    page.keyboard.press("End")
    expect(page.get_by_text("The runs first differ")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
    expect(page.locator(".ct-lane").first).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_verdict_on_a_wrong_answer_is_on_screen(show):
    page = show(tutor.practice(tutor.hierarchical(letters(8))), size=(390, 480))
    page.locator('td[data-key="1:0"]').click()
    verdict = page.locator(".ct-reply.ct-wrong")
    expect(verdict).to_be_in_viewport(ratio=0.99)
