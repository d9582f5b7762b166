"""The examples in the README and the docs run, and print what their comments say."""

import re
import shlex
from pathlib import Path

import pytest

import tutor
from tutor.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(text(p))], ids=lambda p: p.name)
def test_examples(page, tmp_path, monkeypatch):
    """`expression  # -> value` is a claim. A console block's commands must succeed."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in BLOCK.findall(text(page)):
        if language == "python":
            exec(
                re.sub(r"^(\S.*?) +# -> (.*)$", r"assert (\1) == (\2)", code, flags=re.MULTILINE),
                names,
            )
        for command in re.findall(r"^\$ cluster-tutor (.*)$", code, re.MULTILINE):
            assert main(shlex.split(command)) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", text(page)))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_names_all_that_is_public():
    reference = text(ROOT / "docs/api.md")
    assert [
        name for name in [*tutor.__all__, *tutor.datasets.__all__] if name not in reference
    ] == []
