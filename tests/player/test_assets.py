"""The script joiner, and what the painters may know."""

import re
from pathlib import Path

import pytest

import tutor
from tutor.player import assets

PACKAGE = Path(tutor.__file__).parent


@pytest.fixture
def join(monkeypatch):
    def joined(**modules):
        monkeypatch.setattr(assets, "_source", lambda name: modules[name.removesuffix(".js")])
        return assets.script.__wrapped__("main.js")

    return joined


def test_comments_are_cut_and_strings_that_look_like_them_are_kept(join):
    code = ['const accept = "image/*";', "const kept = 1;", "const any = '*/*' + `/* ${kept} */`;"]
    script = join(main="\n".join(["// Gone.", code[0], "/**\n * Gone too.\n */", *code[1:]]))
    assert script.splitlines()[-3:] == code
    assert "Gone" not in script


@pytest.mark.parametrize(
    "twin", ["const size = 2;", "export async function size() {}", "class size {}"]
)
def test_a_top_level_name_in_two_modules_is_refused(join, twin):
    main = 'import { other } from "./part.js";\nfunction size() {}\n'
    with pytest.raises(ValueError, match="declare size more than once"):
        join(main=main, part=f"export const other = 1;\n{twin}\n")


def test_a_name_inside_a_function_may_be_used_again(join):
    assert "const size = 2;" in join(main="const size = 1;\nfunction f() {\n  const size = 2;\n}\n")


def test_every_size_that_the_browser_uses_comes_from_python():
    styles = assets.styles(*(path.name for path in (PACKAGE / "player").glob("*.css")))
    assert set(re.findall(r"var\((--ct-[\w-]+)", styles)) <= set(re.findall(r"(--[\w-]+):", styles))
    types = (PACKAGE / "player/types.d.ts").read_text(encoding="utf-8")
    declared = set(re.findall(r"\b([A-Z_]{4,}):", types))
    assert declared
    assert declared <= assets.SIZES.keys()


def test_the_painters_know_no_clustering():
    painters = {"the script": assets.script("page.js"), "the styles": assets.styles("practice.css")}
    for name in ("marks", "frames", "grids", "plots", "labels", "paper", "pdf", "picture"):
        painters[name] = (PACKAGE / f"figures/{name}.py").read_text(encoding="utf-8")
    subject = r"\b(?:tree|dendrogram|clusters?(?!-tutor)|centroids?|ties)\b"
    subject += r'|"(?:map|before|after)"|data-slot'
    for name, code in painters.items():
        assert not re.findall(subject, code, re.IGNORECASE), name
