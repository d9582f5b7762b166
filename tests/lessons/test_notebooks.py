"""The notebooks match their source, and every lesson has the parts that a lesson should."""

import ast
import re
import runpy
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from tests.lessons.course import NAMES, TAUGHT, lesson

ROOT = Path(__file__).parents[2]
BUILD = runpy.run_path(str(ROOT / "lessons" / "build.py"))


def test_the_notebooks_are_not_stale():
    found = {p.name: p.read_text(encoding="utf-8") for p in (ROOT / "notebooks").glob("*.ipynb")}
    wanted = BUILD["notebooks"]()
    stale = [name for name in found | wanted if found.get(name) != wanted.get(name)]
    assert stale == [], "run: python lessons/build.py"


def test_an_edit_leaves_the_other_cells_ids_alone():
    def ids(text):
        notebook = nbformat.reads(BUILD["notebook_text"](text), 4)
        nbformat.validate(notebook)
        return [cell.id for cell in notebook.cells]

    cell = "```python\n1\n```\n\n"
    before, after = ids(cell * 2), ids(f"New words.\n\n{cell * 2}")
    assert after[1:] == before
    assert len(set(after)) == len(after) > 2


def test_the_first_notebook_opens_on_the_five_objects_and_lists_the_rest():
    start = lesson(NAMES[0])
    above = start.cells[: start.cells.index(start.code[0])]
    assert sum(len(cell.source) for cell in above) < 400
    assert start.shown(start.code[0]).heights == [2, 3, 5, 6]
    assert re.findall(r"\| \[.*?\]\((.*?)\.ipynb\)", start.text) == NAMES[1:]


def test_each_lesson_leads_to_the_next_and_no_link_is_broken():
    for name, following in pairwise(NAMES):
        assert f"]({following}.ipynb)" in lesson(name).text.splitlines()[-1]
    links = {x for name in NAMES for x in re.findall(r"\]\(([^)]*)\)", lesson(name).text)}
    assert links == {f"{name}.ipynb" for name in NAMES}


@pytest.mark.parametrize("name", TAUGHT)
def test_a_lesson_has_goals_predictions_exercises_and_a_recap(name):
    text = lesson(name).text
    assert 15 <= int(re.search(r"About (\d+) minutes\. By the end you can:", text)[1]) <= 25
    assert "> **Predict.**" in text
    assert re.findall(r"^## (.*)", text, re.M)[-2:] == ["Exercises", "Recap"]
    assert lesson(name).exercises


def test_each_term_of_the_glossary_is_defined_in_the_lesson_that_it_names():
    rows = re.findall(r"^\| ([^|]+) \|[^|]+\|.*\((\S+)\.ipynb\) \|$", lesson("12").text, re.M)
    assert len(rows) > 70
    for term, name in rows:
        marked = re.findall(r"\*\*(.+?)\*\*|^#+ (?:\d+\. )?(.+)", lesson(name).text, re.M)
        terms = {"".join(found).lower().removesuffix("s") for found in marked}
        assert term.lower().removesuffix("s") in terms, term


def test_the_lab_extra_installs_all_that_the_lessons_import():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["lab"]
    installed = {re.match(r"[\w-]+", line)[0] for line in wanted} | {"ipython"}  # With ipywidgets.
    modules = {
        (node.module if isinstance(node, ast.ImportFrom) else node.names[0].name).split(".")[0]
        for name in NAMES
        for cell in lesson(name).code
        for node in ast.walk(ast.parse(cell.source))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    packages = packages_distributions()
    assert {packages[m][0] for m in modules - sys.stdlib_module_names - {"tutor"}} <= installed
