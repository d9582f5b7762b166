"""A live site in Chromium, from a server on this machine. Any other request fails the test.

These tests share one build, so they must stay in one file. Python takes seconds to start, so
several share one open page as well.
"""

import base64
import gzip
import hashlib
import io
import json
import os
import shutil
import threading
import zipfile
from contextlib import contextmanager
from urllib.parse import urlencode

import nbformat
import openpyxl
import pytest
from contract.cases import CASES, PROBLEMS
from driving import press, rows, serious_violations
from first_screens import MOST_BYTES, first_screen
from playwright.sync_api import expect
from scipy.cluster.hierarchy import linkage
from serving import Server

import tutor
from tutor import site
from tutor.cli import main
from tutor.live.form_values import form_values_of
from tutor.live.host import Host
from tutor.methods import METHODS
from tutor.site import runtime
from tutor.text.numbers import number
from tutor.workbench.settings import Settings
from tutor.workbench.sheet import DataSheet
from tutor.workbench.state import USER_DATA, BenchState

pytestmark = pytest.mark.slow

POINTS = [[0, 0], [2, 0], [0, 5], [9, 3], [10, 7]]
TABLE = "name x y\nA 0 0\nB 2 0\nC 0 5\nD 9 3\nE 10 7"
CELLS = [
    f"import tutor\ntutor.explore({TABLE!r})",
    'tutor.practice("distance", n=2, measure="manhattan", seed=1)',
]
PATIENCE = 180_000
FINISH = """root => {
    for (let move; (move = root.querySelector('[data-act="reveal"], [data-act="next"]')); )
        move.click();
}"""
# Solves, and gives the slots and the matrix before any frame is painted, and ten frames later.
LAYOUTS = """async () => {
    const solver = document.querySelector(".ct-solver");
    const layout = () => [...solver.querySelectorAll(".ct-slot, .ct-slot table")].map(
        part => [part.dataset.slot, part.offsetLeft, part.offsetTop, part.offsetWidth]);
    solver.querySelector('[data-act="solve"]').click();
    const first = await new Promise(done => new MutationObserver(
        () => solver.ariaBusy === "false" && done(layout())).observe(solver, {attributes: true}));
    for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
    return [first, layout()];
}"""
ASK_WORKER = """async texts => {
    const site = JSON.parse(document.getElementById("ct-site").textContent);
    const script = URL.createObjectURL(new Blob([site.worker], {type: "text/javascript"}));
    const worker = new Worker(script, {type: "module"}), answers = [];
    worker.postMessage({downloads: site.downloads, base: new URL(".", location).href});
    for (const text of texts)
        answers.push(await new Promise((done, fail) => {
            worker.onmessage = ({data}) =>
                data.failed ? fail(data.failed) : data.answer && done(data.answer);
            worker.postMessage({text});
        }));
    return answers;
}"""


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    cells = [nbformat.v4.new_markdown_cell("# One"), *map(nbformat.v4.new_code_cell, CELLS)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "one.ipynb")
    return folder


@pytest.fixture(scope="module")
def built(lessons, tmp_path_factory):
    if shutil.which("npm") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is needed, to fetch Pyodide")
    folder = tmp_path_factory.mktemp("web") / "course"
    assert main(["site", str(folder), "--live", "--lessons", str(lessons)]) == 0
    return folder


class Visitor:
    """A browser with nothing stored, and a server of its own with the site in a subfolder."""

    def __init__(self, browser, built, size):
        self.server = Server(built.parent).__enter__()
        self.url, self.faults = f"{self.server.url}course/", []
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]})
        self.context.route(self.is_foreign, lambda route: route.abort())
        self.context.on("request", self.check)
        self.page = self.context.new_page()
        self.page.on("pageerror", self.faults.append)

    def is_foreign(self, url):
        return not url.removeprefix("blob:").startswith((self.server.url, "file:"))

    def check(self, request):
        if self.is_foreign(request.url) or request.method != "GET":
            self.faults.append(request.url)

    def close(self):
        self.context.close()
        self.server.__exit__()
        assert self.faults == []


@pytest.fixture
def phone(browser, built):
    visitor = Visitor(browser, built, (390, 780))
    yield visitor
    visitor.close()


@pytest.fixture(scope="module")
def desk(browser, built):
    visitor = Visitor(browser, built, (1280, 900))
    visitor.page.goto(f"{visitor.url}solve.html")
    yield visitor
    visitor.close()


@pytest.fixture
def page(desk):
    """The one open solver, with TABLE newly posed in it."""
    desk.page.evaluate("own => location.hash = own", link(data=TABLE))
    desk.page.evaluate("() => window.dispatchEvent(new Event('hashchange'))")
    expect(desk.page.locator("textarea")).to_have_value(TABLE)
    yield desk.page
    assert desk.faults == []


def link(**question):
    return "#" + urlencode(question | {"v": 1})


def settle(page):
    expect(page.locator(".ct-solver")).to_have_attribute("aria-busy", "false", timeout=PATIENCE)


def solve(page, button="Solve"):
    press(page, button)
    settle(page)


@contextmanager
def editor_open(page):
    page.get_by_text("Change the data").click()
    yield
    page.get_by_text("Change the data").click()


def player(page):
    return page.get_by_role("group", name="Player")


def heights(page):
    """Those that the player tells of, as it is stepped from its start to its end."""
    script = r"""root => {
        const told = new Map(), next = () => root.querySelector('[data-act="next"]');
        for (let i = 0; i < 99; i++) root.querySelector('[data-act="back"]').click();
        for (let i = 0; i < 99; i++, next().click()) {
            const [, height] = /join at height ([\d.]*\d)/.exec(root.textContent) ?? [];
            if (height) told.set(root.dataset.step, height);
        }
        return [...told.values()];
    }"""
    return player(page).evaluate(script)


def scipys(points, method):
    return [number(height) for height in linkage(points, method)[:, 2]]


def test_a_typed_question_is_solved_and_follows_its_settings(page):
    options = page.get_by_label("Algorithm", exact=True).first.locator("option")
    expect(options).to_have_text([method.label for method in METHODS.values()])
    solve(page)
    assert heights(page) == scipys(POINTS, "single")
    page.get_by_label("Linkage", exact=True).select_option("ward")
    settle(page)
    assert heights(page) == scipys(POINTS, "ward")

    page.get_by_text("Why does my answer differ?").click()
    page.get_by_label("Your merge heights").fill("2 4.12 5.10 9.44")
    page.keyboard.press("Enter")
    expect(page.locator(".ct-why .ct-because")).to_contain_text("those of centroid linkage")

    page.locator("textarea").fill("A 0\nB 2 0\nC oops 1 0")
    expect(player(page)).to_be_hidden()
    solve(page)
    expect(page.locator(".ct-status [role=alert]")).to_contain_text("Row 1")
    expect(player(page)).to_have_count(0)


def test_on_a_laptop_the_matrix_is_whole_and_the_data_is_not_shown_again(page):
    page.locator("textarea").fill(TABLE + "\nF 31 4\nG 17 22\nH 6 40\nI 25 25\nJ 38 9")
    solve(page)
    expect(page.get_by_role("group", name="Data editor")).to_be_hidden()
    expect(page.get_by_role("img", name="scatter plot")).to_have_count(1)
    for _ in ("with the editor open", "with it closed"):
        page.get_by_text("Change the data").click()
        press(player(page), "Next", 2)
        expect(player(page).locator(".ct-part")).to_have_count(0)
        expect(player(page).get_by_role("columnheader")).not_to_have_count(0)


def test_a_second_question_is_laid_out_before_it_is_first_painted(page):
    solve(page)
    page.locator("textarea").fill(TABLE + "\nF 31 4\nG 17 22\nH 6 40\nI 25 25\nJ 38 9")
    first, later = page.evaluate(LAYOUTS)
    assert first == later
    assert first[0][0] == "before"


def test_a_solution_is_not_printed_once_its_data_has_been_retyped(page):
    printouts = """() => {
        dispatchEvent(new Event("beforeprint"));
        const found = document.querySelectorAll(".ct-printout").length;
        dispatchEvent(new Event("afterprint"));
        return found;
    }"""
    solve(page)
    assert page.evaluate(printouts) == 1
    page.locator("textarea").fill("1 2\n3 4")
    assert page.evaluate(printouts) == 0


def test_a_dragged_point_changes_the_run_the_box_and_the_link(page, desk):
    solve(page)
    page.get_by_text("Change the data").click()
    point = page.get_by_role("button", name="C: x 0, y 5")
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 12)
    page.mouse.down()
    page.mouse.move(box["x"] + 60, box["y"] - 10, steps=5)
    page.mouse.up()
    settle(page)
    text = page.locator("textarea").input_value()
    moved = [[float(x) for x in line.split(",")[1:]] for line in text.splitlines()[1:]]
    assert [new != old for new, old in zip(moved, POINTS)] == [False, False, True, False, False]
    assert heights(page) == scipys(moved, "single")

    press(page, "Copy a link")
    address = page.get_by_label("Link", exact=True).input_value()
    assert address.startswith(f"{desk.url}solve.html#{urlencode({'data': text})}&")
    solve(page, "Undo")
    expect(page.locator("textarea")).to_have_value(TABLE)
    assert [path for path in desk.server.asked if "data" in path] == []
    page.get_by_text("Change the data").click()


def test_trying_first_marks_each_step_keeps_its_place_and_hides_the_solution(page):
    solve(page, "Let me try it first")
    practice = page.get_by_role("group", name="Practice")
    expect(player(page)).to_have_count(0)
    practice.locator('td[data-key="4:0"]').click()
    expect(practice.get_by_role("status")).to_contain_text("Not yet")
    practice.locator('td[data-key="1:0"]').click()
    expect(practice.get_by_role("status")).to_contain_text("Right")
    solve(page)
    expect(practice).to_have_count(0)
    solve(page, "Let me try it first")
    expect(practice).to_contain_text("0 of 1 right first time")

    page.locator("textarea").fill("\n".join(f"{i % 3} {i // 3}" for i in range(9)))
    solve(page, "Let me try it first")
    solve(page, "Show the answer")
    expect(practice).to_contain_text("0 of 1 right first time")


def test_files_are_opened_and_labels_stay_text(page):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    labels = ["<img src=x onerror=alert(1)>", "José", "</script>"]
    for row in [("name", "x"), *zip(labels, (0, 1.5, 9))]:
        book.active.append(row)
    book.save(saved)
    files = {
        "own.xlsx": (saved.getvalue(), ["1.50", "7.50"]),
        "own.csv": ("name;x\r\nJosé;0\r\nZoë;2,25\r\nC;9".encode("cp1252"), ["2.25", "6.75"]),
    }
    for name, (content, expected) in files.items():
        file = {"name": name, "mimeType": "", "buffer": content}
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator(".ct-file")).to_contain_text(name)
        solve(page)
        assert list(map(float, heights(page))) == list(map(float, expected))
        with editor_open(page):
            expect(page.locator(".ct-entries")).to_contain_text("José")
            expect(page.locator("main img")).to_have_count(0)


def test_a_link_fills_the_form_and_nothing_loads_until_it_is_asked_for(phone):
    page, markup = phone.page, "</textarea><img src=x>"
    page.goto(f"{phone.url}solve.html{link(data=markup, algorithm='kmeans', k=3)}")
    expect(page.locator("textarea")).to_have_value(markup)
    expect(page.get_by_label("k", exact=True)).to_have_value("3")
    expect(page.get_by_label("Seed")).to_have_count(0)
    page.get_by_label("Start", exact=True).select_option("random")
    expect(page.get_by_label("Seed")).to_be_visible()
    for fragment, said in [
        (link(data=TABLE, linkage="<img src=x>"), "“linkage=<img src=x>”, which this site does"),
        (link(data=TABLE, algorithm="constructor"), "“algorithm=constructor”"),
        (link(data=TABLE)[:30], "lost its end"),
        (link(data="1 " * 5000), "too long"),
    ]:
        page.goto(f"{phone.url}solve.html{fragment}")
        expect(page.get_by_role("alert")).to_contain_text(said)
        expect(page.locator("textarea")).to_have_value("")
    assert [path for path in phone.server.asked if "/files/" not in path] == ["/course/solve.html"]


def test_on_a_phone_it_shows_progress_stops_and_then_works_offline(phone):
    page, go_on = phone.page, threading.Event()
    phone.server.gate = lambda path: "numpy" in path and go_on.wait(60)
    page.goto(f"{phone.url}solve.html{link(data=TABLE, linkage='complete')}")
    press(page, "Solve")
    page.wait_for_function("document.querySelector('progress')?.value > 50")
    expect(page.get_by_role("button", name="Stop")).to_be_in_viewport()
    press(page, "Stop")
    expect(page.locator(".ct-status")).to_contain_text("Stopped")
    go_on.set()

    solve(page)
    expect(player(page).get_by_role("button", name="Next", exact=True)).to_be_in_viewport()
    expect(page.locator(".ct-form")).to_contain_text("now works offline")
    page.locator("main details").evaluate_all("all => all.forEach(one => one.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_violations(page, within="body") == []

    phone.server.is_down = True
    page.reload()
    solve(page)
    assert heights(page) == scipys(POINTS, "complete")

    page.locator("textarea").fill("\n".join(f"{i * 37 % 101} {i * i % 97}" for i in range(500)))
    page.get_by_label("Compare with").select_option("ward")
    expect(page.locator(".ct-status")).to_contain_text("Working")
    solve(page, "Stop")
    expect(page.locator(".ct-status")).to_contain_text("Stopped")
    expect(player(page)).to_have_count(0)


def test_compare_with_sets_two_linkages_side_by_side(page):
    solve(page)
    page.get_by_label("Compare with").select_option("complete")
    settle(page)
    expect(page.locator(".ct-status")).to_have_text("")
    expect(player(page).locator(".ct-lane")).to_have_text(["Single linkage", "Complete linkage"])


def test_a_typed_eps_outlives_an_edit_and_no_box_asks_for_a_keypad_without_a_minus(page):
    page.get_by_label("Algorithm", exact=True).first.select_option("dbscan")
    page.get_by_label("eps", exact=True).fill("2.5")
    solve(page)
    page.locator("textarea").fill(TABLE.replace("10 7", "-10 7"))
    solve(page)
    expect(page.get_by_label("eps", exact=True)).to_have_value("2.5")
    with editor_open(page):
        expect(page.get_by_label("E, x")).to_have_value("-10")
        expect(page.locator("[inputmode]")).to_have_count(0)


def test_typed_data_can_be_had_back_after_an_example_or_undo(page):
    box, back = page.locator("textarea"), page.get_by_label("Back to your data")
    box.fill("1 2\n3 half")
    page.get_by_label("Linkage", exact=True).select_option("ward")
    for example in ("Eight points", "Three objects"):
        page.get_by_label("Take an example").select_option(label=example)
        settle(page)
    expect(page.get_by_label("Linkage", exact=True)).to_have_value("ward")
    box.fill("5 6\n7 8")
    solve(page, "Undo")
    expect(back).not_to_contain_text("A1")
    for typed in ("1 2\n3 half", "5 6\n7 8"):
        back.select_option(label=typed.replace("\n", " / "))
        expect(box).to_have_value(typed)


def test_a_reload_keeps_the_form_and_a_link_sets_it_aside(phone):
    page, address = phone.page, f"{phone.url}solve.html{link(data=TABLE)}"
    box, too_long_for_a_link = page.locator("textarea"), ("1 " * 2000 + "\n") * 3
    page.goto(address)
    box.fill(too_long_for_a_link)
    page.get_by_label("Algorithm", exact=True).select_option("dbscan")
    page.get_by_label("eps", exact=True).fill("2.5")
    page.reload()
    expect(box).to_have_value(too_long_for_a_link)

    page.goto(phone.url)
    page.goto(address)
    expect(box).to_have_value(TABLE)
    page.reload()
    page.get_by_label("Back to your data").select_option(index=1)
    expect(box).to_have_value(too_long_for_a_link)
    expect(page.get_by_label("eps", exact=True)).to_have_value("2.5")


@pytest.fixture
def rebuilder(browser, built, tmp_path):
    """A visitor to a copy of the site, which a test may change."""
    visitor = Visitor(browser, shutil.copytree(built, tmp_path / "course"), (1280, 900))
    yield visitor
    visitor.close()


def rebuild(folder, change):
    """As a new build does: another tutor.zip, pages that name it, and a service worker."""
    path = folder / "live/tutor.zip"
    old, packed = path.read_bytes(), io.BytesIO(path.read_bytes())
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr(*change)
    path.write_bytes(new := packed.getvalue())
    was, now = (hashlib.sha256(content).hexdigest() for content in (old, new))
    for page in folder.glob("*.html"):
        html = page.read_text("utf-8").replace(was, now).replace(was[:16], now[:16])
        page.write_text(html.replace(f'"bytes": {len(old)}', f'"bytes": {len(new)}'), "utf-8")
    keeper = folder / "offline.js"
    keeper.write_text(keeper.read_text("utf-8").replace('"build": "', f'"build": "{now}'), "utf-8")
    return f"live/tutor.zip?{now[:16]}"


UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const worker = (await registration.update()).installing ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state))
        await new Promise(changed => (worker.onstatechange = changed));
    return worker.state;
}"""
KEPT_FILES = """async () => {
    const stores = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    return (await Promise.all(stores.map(store => store.keys()))).flat().map(({url}) => url);
}"""


def test_offline_there_is_the_whole_of_one_build_and_never_part_of_another(rebuilder, tmp_path):
    page, server, folder = rebuilder.page, rebuilder.server, tmp_path / "course"
    page.goto(f"{rebuilder.url}solve.html{link(data=TABLE)}")
    solve(page)
    expect(page.locator(".ct-form")).to_contain_text("now works offline", timeout=PATIENCE)
    first = set(page.evaluate(KEPT_FILES))
    for path in (*folder.glob("*.html"), *folder.glob("files/*")):
        assert rebuilder.url + path.relative_to(folder).as_posix() in first

    # The new build's lesson names a file that has not reached the server yet.
    [exercise] = folder.glob("files/practice-*")
    renamed, lesson = exercise.with_name(f"practice-{'0' * 16}.js"), folder / "index.html"
    lesson.write_text(lesson.read_text("utf-8").replace(exercise.name, renamed.name), "utf-8")
    address = rebuild(folder, ("tutor/second.txt", ""))
    assert page.evaluate(UPDATE) == "redundant"
    kept_lesson = "async () => (await caches.match('index.html')).text()"
    assert exercise.name in page.evaluate(kept_lesson)
    assert first <= set(page.evaluate(KEPT_FILES))

    exercise.rename(renamed)
    assert page.evaluate(UPDATE) == "activated"
    second = set(page.evaluate(KEPT_FILES))
    assert second - first == {rebuilder.url + address, f"{rebuilder.url}files/{renamed.name}"}
    assert len(second) == len(first)

    server.is_down = True
    page.goto(rebuilder.url)  # It has never been opened.
    page.get_by_role("searchbox").fill("one")
    expect(page.get_by_role("list", name="Results")).to_contain_text("One")
    page.keyboard.press("Escape")
    assert len(set(map(str, go_through_problems(page, 2)))) == 2
    solve(page, "Start the workbench")
    assert heights(page) == scipys(POINTS, "single")


@pytest.mark.parametrize("name", ["index.html", "solve.html"])
def test_a_live_first_screen_is_light_and_python_is_no_part_of_it(phone, built, name):
    sizes = first_screen(phone.page, phone.server, built.parent, f"course/{name}")
    assert sum(size for _, size in sizes) <= MOST_BYTES
    assert [path for path in phone.server.asked if "/live/" in path or "offline" in path] == []


def test_a_failure_names_its_own_cause(rebuilder, tmp_path):
    page, path = rebuilder.page, tmp_path / "course/live/tutor.zip"
    alert, whole = page.locator(".ct-status [role=alert]"), path.read_bytes()
    page.goto(f"{rebuilder.url}solve.html{link(data=TABLE)}")
    rebuilder.server.is_down = True
    solve(page)
    expect(alert).to_contain_text("Check the connection")

    rebuilder.server.is_down = False
    path.write_bytes(whole[::-1])  # Another file of the same size.
    solve(page)
    expect(alert).to_contain_text("This page and tutor.zip are from different versions")

    path.write_bytes(whole)
    rebuild(tmp_path / "course", ("tutor/live/host/__init__.py", "1 / 0"))
    page.reload()
    solve(page)
    expect(alert).to_contain_text("a fault of its own: ZeroDivisionError")


def go_through_problems(page, count):
    """The tables of the exercise's next problems."""
    practice, seen = page.get_by_role("group", name="Practice"), []
    page.locator(".ct-room").scroll_into_view_if_needed()
    for _ in range(count):
        practice.evaluate(FINISH)
        press(practice, "Another problem")
        expect(practice.locator('[data-act="reveal"]')).to_be_visible(timeout=PATIENCE)
        seen.append(rows(practice, "data"))
    return seen


def test_a_lessons_problems_never_end_and_its_workbench_is_live(phone):
    page = phone.page
    page.goto(phone.url)
    seen = go_through_problems(page, 10)
    assert [path for path in phone.server.asked if "/files/" not in path] == ["/course/"]
    assert [path for path in phone.server.asked if "solver" in path] == []
    seen += go_through_problems(page, 2)
    for seed, table in enumerate(seen, 2):
        problem = tutor.problem("distance", n=2, measure="manhattan", seed=seed)
        numbers = [[number(x) for x in row] for row in problem.space.source.values]
        assert [row[1:] for row in table] == numbers

    solve(page, "Start the workbench")
    expect(page.locator(".pointer")).to_have_count(0)
    page.get_by_label("E, x").fill("20")
    page.keyboard.press("Enter")
    settle(page)
    assert heights(page) == scipys([*POINTS[:4], [20, 7]], "single")


def test_from_a_disk_there_are_ten_more_problems_and_a_sentence(phone, built):
    page = phone.page
    page.goto((built / "index.html").as_uri())
    expect(page.locator(".pointer")).to_contain_text("only a picture")
    assert len(set(map(str, go_through_problems(page, 11)))) == 11
    expect(page.get_by_role("group", name="Practice")).to_contain_text("has come before")
    page.get_by_role("link", name="Solve your own").click()
    expect(page.locator("main")).to_contain_text("it cannot run from a disk")
    expect(page.locator("textarea")).to_have_count(0)


def unpacked(answer, parse_float=float):
    whole = json.loads(answer, parse_float=parse_float)
    if whole.get("packed"):
        text = gzip.decompress(base64.b64decode(whole["packed"]))
        whole["packed"] = json.loads(text, parse_float=parse_float)
    return whole


def nearly(text):
    """Places in a plot may be rounded the other way. All that is printed is text, and exact."""
    return pytest.approx(float(text), abs=2e-4)


def differences(a, b):
    """The smallest parts that differ; pytest's own account of two whole scenes takes minutes."""
    if a == b:
        return []
    if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        return [found for key in a for found in differences(a[key], b[key])]
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        return [found for pair in zip(a, b) for found in differences(*pair)]
    return [(str(a)[:200], str(b)[:200])]


def test_the_browser_gives_the_same_runs_and_problems_as_python(desk):
    """Pyodide's numpy is another version, with 32-bit indices."""
    messages = []
    for form, case in enumerate(CASES):
        state = BenchState(DataSheet.of(case.table), Settings(case.method, case.changed), USER_DATA)
        asked = {"form": form, "trying": False, "step": None, "beat": 0}
        asked["question"] = form_values_of(state)
        messages.append({"act": "ask", **asked})
    for turn, (kind, options) in enumerate(PROBLEMS, 1):
        recipe = {"subject": kind, "seed": "Zoë" if turn % 2 else 2**40, **options}
        messages.append({"act": "problem", "recipes": [recipe], "turn": 1})
    messages.append({"act": "problem", "recipes": [{"exam": 0}], "turn": 11})
    texts, host = list(map(json.dumps, messages)), Host()
    desk.page.evaluate(f"texts => void (window.answers = ({ASK_WORKER})(texts))", texts)
    expected = [unpacked(host.answer(text), nearly) for text in texts]
    for text, ours, theirs in zip(texts, expected, desk.page.evaluate("answers"), strict=True):
        assert ours.get("scene") or ours.get("packed"), ours
        assert differences(unpacked(theirs), ours)[:5] == [], text


def test_without_npm_the_build_says_how_to_go_on(lessons, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "out"), "--live", "--lessons", str(lessons)]) == 1
    said = capsys.readouterr().err
    assert "Install Node.js" in said
    assert "leave out --live" in said
    assert list((tmp_path / "out").iterdir()) == []


def test_a_second_build_fetches_nothing_and_spares_a_changed_file(built, tmp_path, monkeypatch):
    out, notebook = shutil.copytree(built, tmp_path / "out"), tmp_path / "words.ipynb"
    nbformat.write(nbformat.v4.new_notebook(), notebook)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delattr(runtime, "_run")
    site.build([notebook], out, live=True)
    modules = {"tutor": "tutor/live/host", "numpy": "numpy/version", "python_stdlib": "csv"}
    for name, module in modules.items():
        first, second = (zipfile.ZipFile(x / f"live/{name}.zip").namelist() for x in (built, out))
        assert f"{module}.pyc" in first
        assert f"{module}.py" in second  # With no Node.js to compile it.
    (out / runtime.FOLDER / "pyodide.mjs").write_text("mine")
    with pytest.raises(tutor.TutorError, match=r"lose changes in \S+pyodide\.mjs"):
        site.build([notebook], out, live=True)


def test_a_site_that_was_built_with_no_node_solves_too(browser, built, tmp_path, monkeypatch):
    out, notebook = shutil.copytree(built, tmp_path / "course"), tmp_path / "words.ipynb"
    nbformat.write(nbformat.v4.new_notebook(), notebook)
    with monkeypatch.context() as patched:
        patched.setenv("PATH", str(tmp_path))
        site.build([notebook], out, live=True)
    visitor = Visitor(browser, out, (1280, 900))
    visitor.page.goto(f"{visitor.url}solve.html{link(data=TABLE)}")
    solve(visitor.page)
    assert heights(visitor.page) == scipys(POINTS, "single")
    visitor.close()


def test_a_download_that_is_not_the_pinned_file_is_refused(built, tmp_path, monkeypatch):
    out = shutil.copytree(built, tmp_path / "out")
    (out / runtime.FOLDER / "pyodide.mjs").unlink()
    monkeypatch.setattr(runtime, "_from_npm", lambda *_: {"pyodide.mjs": b"other"})
    with pytest.raises(tutor.TutorError, match=r"pyodide\.mjs is not the file"):
        runtime.install(out, overwrite=False)
    assert not (out / runtime.FOLDER / "pyodide.mjs").exists()


def test_a_whole_question_fills_the_form_is_corrected_and_is_saved(page):
    listed = "A(0, 0), B(2, 0), C(0, 5), D(9, 3), E(10, 7)"
    page.locator("textarea").fill(f"Cluster {listed} by complete linkage, into 2 clusters.")
    solve(page)
    assert heights(page) == scipys(POINTS, "complete")
    expect(page.locator(".ct-short-answer")).to_contain_text("{A, B, C}, {D, E}")
    measure = page.locator(".ct-assumed").get_by_label("Measure")
    measure.select_option("manhattan")
    settle(page)
    expect(page.locator(".ct-changed").get_by_label("Measure")).to_have_value("manhattan")
    with page.expect_download() as download:
        solve(page, "LaTeX, brief")
    assert "Manhattan" in download.value.path().read_text(encoding="utf-8")
    solve(page, "Let me try it first")
    expect(page.locator(".ct-short-answer")).to_be_hidden()
    expect(page.get_by_text("Why does my answer differ?")).to_be_visible()


def test_numbers_to_start_from_in_a_link_of_version_1_are_still_objects(page):
    question = link(data="x\n2\n3\n7\n11\n4\n12", algorithm="kmeans", **{"from": "3, 4"})
    page.evaluate("fragment => location.hash = fragment", question)
    expect(page.get_by_label("Start from")).to_have_value("objects 3, 4")
