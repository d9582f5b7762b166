"""`cluster-tutor` with no arguments, from a built wheel and outside the checkout."""

import json
import os
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import pytest
from driving import server_info
from playwright.sync_api import expect

from tutor.cli import lessons, main

ROOT = Path(__file__).parents[2]


def test_an_edited_notebook_is_never_overwritten(tmp_path, capsys):
    command = ["lessons", str(tmp_path), "--copy-only"]
    first, second = lessons.notebooks()[:2]
    assert main(command) == 0
    (tmp_path / first.name).write_text("my answers")
    (tmp_path / second.name).unlink()
    assert main(command) == 0
    assert (tmp_path / first.name).read_text() == "my answers"
    assert (tmp_path / second.name).read_bytes() == second.read_bytes()
    assert f"Kept your own {first.name}." in capsys.readouterr().out


@pytest.fixture
def unpacked_wheel(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    return tmp_path / "site"


@pytest.mark.skipif(os.name == "nt", reason="stops the server with a POSIX signal")
def test_from_a_wheel_it_opens_the_first_lesson_behind_a_token(unpacked_wheel, tmp_path, new_page):
    home = tmp_path / "home"
    home.mkdir()
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("JUPYTER", "XDG"))}
    environment |= {"HOME": str(home), "PYTHONPATH": str(unpacked_wheel), "BROWSER": "true"}
    environment["JUPYTER_RUNTIME_DIR"] = str(tmp_path / "run")
    where = subprocess.check_output(
        [sys.executable, "-c", "import tutor; print(tutor.__file__)"], cwd=home, env=environment
    )
    assert where.decode().startswith(str(unpacked_wheel))

    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "tutor"], cwd=home, env=environment, stdout=log, stderr=log
        )
    try:
        info = server_info(tmp_path / "run", server)
        page = new_page((1400, 1000))
        page.goto(f"{info['url']}?token={info['token']}")
        first = lessons.notebooks()[0]
        heading = json.loads(first.read_text(encoding="utf-8"))["cells"][0]["source"][0].strip(
            "# \n"
        )
        expect(page.get_by_role("heading", name=heading).first).to_be_visible(timeout=60_000)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct.open(f"{info['url']}api/contents")
    finally:
        server.terminate()
        server.wait(30)
    copies = sorted(path.name for path in (home / "cluster-tutor-lessons").glob("*.ipynb"))
    assert copies == sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
