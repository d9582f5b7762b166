"""On a projector, on a phone and with a screen reader."""

import pytest
from driving import press, rows, serious_violations
from examples import eight, five
from playwright.sync_api import expect

import tutor
from tutor import datasets

TEN = {
    "five": five,
    "ward": lambda: tutor.hierarchical(datasets.safety_departments(), "ward"),
    "long names": lambda: tutor.hierarchical(datasets.us_arrests().frame[26:36], "average"),
    "kmeans": lambda: tutor.kmeans(datasets.safety_departments(), 3),
    "comparison": lambda: tutor.compare(datasets.five_objects(), linkage=["single", "complete"]),
}


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("name", TEN)
def test_up_to_ten_objects_fill_the_screen_without_scrolling(show, size, name):
    page = show(TEN[name](), size=size)
    press(page, "Present")
    page.wait_for_function(
        "document.fullscreenElement && document.querySelector('.ct-root').clientHeight "
        "== innerHeight"
    )
    page.wait_for_timeout(100)
    found = page.evaluate(
        """() => {
            const next = document.querySelector("[data-act=next]"), spills = [];
            let smallest = Infinity;
            do {
                for (const e of document.querySelectorAll(".ct-root, .ct-words, .ct-sheet")) {
                    const down = e.scrollHeight - e.clientHeight;
                    const over = Math.max(down, e.scrollWidth - e.clientWidth);
                    if (over > 2) spills.push([e.className, over]);
                }
                for (const e of document.querySelectorAll("table:not([data-slot=cross] *)")) {
                    smallest = Math.min(smallest, parseFloat(getComputedStyle(e).fontSize));
                }
            } while (next.ariaDisabled !== "true" && !next.click());
            return { spills, smallest };
        }"""
    )
    assert found["spills"] == []
    assert found["smallest"] >= size[1] / 46


def test_predict_mode_holds_back_the_pair_and_then_each_distance(show):
    page = show(five(), "#step=1")
    press(page, "Predict")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("status")).to_contain_text("Which two clusters merge next")
    assert "between 1 and (35)" not in page.locator(".ct-root").inner_text()
    page.keyboard.press("PageDown")
    expect(page.locator(".ct-least")).to_have_text("3")
    page.keyboard.press("PageDown")
    for column, sums in ((["?", "?"], 0), (["7", "?"], 1), (["7", "6"], 2)):
        page.keyboard.press("PageDown")
        assert [row[1] for row in rows(page, "after")[1:]] == column
        expect(page.locator(".ct-sums li")).to_have_count(sums)


def test_predict_mode_holds_back_the_assignment(show):
    page = show(eight(), "#step=2")
    press(page, "Predict")
    press(page, "Next")
    expect(page.get_by_role("status")).to_contain_text("Which objects change cluster")
    expect(page.locator(".ct-region")).to_be_hidden()
    assert rows(page, "table")[-1][-1] == "2"
    press(page, "Next")
    assert rows(page, "table")[-1][-1] == "2 → 1"


def test_the_algorithm_panel_lights_the_current_step(show):
    page = show(five(), "#step=1&beat=2")
    press(page, "Algorithm")
    expect(page.locator("[aria-current]")).to_contain_text("3 Merge them")
    page.evaluate("location.hash = 'step=0'")
    expect(page.locator("[aria-current]")).to_contain_text("1 Start with each object")


@pytest.mark.parametrize("make", [TEN["ward"], eight, TEN["comparison"]])
def test_on_a_phone_nothing_sticks_out_and_a_tap_explains(show, make):
    page = show(make(), size=(375, 700), has_touch=True, is_mobile=True)
    page.get_by_role("button", name="Next").tap()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.locator(".ct-least").first.tap()
    expect(page.locator(".ct-note:not(:empty)")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("make", "address"),
    [
        (TEN["ward"], "#step=3"),
        (five, "#step=4"),
        (lambda: tutor.kmeans(datasets.iris().frame[::6], 10), "#step=1"),
        (TEN["comparison"], "#step=3"),
        (lambda: tutor.hierarchical(datasets.us_arrests().frame[:20]), "#step=2"),
        (lambda: tutor.distances(datasets.eight_points()), ""),
    ],
)
def test_axe_finds_nothing_serious(show, make, address, scheme):
    assert serious_violations(show(make(), address, color_scheme=scheme), "html") == []


def test_a_screen_reader_gets_headers_and_a_text_for_each_plot(show):
    page = show(tutor.hierarchical(datasets.eight_points().frame[:4]), "#step=2")
    table = page.get_by_role("table", name="Before: 3 clusters")
    assert table.get_by_role("columnheader").all_text_contents() == ["(A1, B1)", "A2", "A3"]
    assert table.get_by_role("rowheader").count() == 3
    expect(
        page.get_by_role("img", name="A1 with B1 at 3.61; (A1, B1) with A2 at 4.24")
    ).to_be_visible()
    expect(page.get_by_role("img", name="scatter plot of 4 objects in 2 clusters")).to_be_visible()
