"""What a live site runs on: Pyodide and some wheels, from their makers, and the tutor itself."""

import hashlib
import io
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tutor
from tutor.errors import TutorError
from tutor.render.files.seals import sealed
from tutor.screens import option_name

PYODIDE_VERSION = "314.0.7"
WHEEL_TARGET = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
"""The options that make pip fetch wheels for this version of Pyodide."""
FOLDER = f"live/pyodide-{PYODIDE_VERSION}"
STANDARD_LIBRARY = "python_stdlib.zip"

# Each file with its SHA-256.
PYODIDE = {
    "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    STANDARD_LIBRARY: "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
NUMPY = {
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl": (
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
    ),
}
READERS = {
    "chardet-7.8.0-py3-none-any.whl": (
        "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"
    ),
    "openpyxl-3.1.5-py2.py3-none-any.whl": (
        "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2"
    ),
    "et_xmlfile-2.0.0-py3-none-any.whl": (
        "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa"
    ),
}
"""Needed only to open a file."""
PINNED = PYODIDE | NUMPY | READERS
NOT_IN_BROWSER = ("cli", "site", "notebooks", "pictures")
NOT_RUN_BY_NUMPY = re.compile(r"/(tests|f2py|include|_examples)/|\.(pyi|pxd|a)$")
CLIENT_SECONDS = 600


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def install(site: Path, overwrite: bool) -> None:
    """Put the pinned files into the site. Those that are there already are not fetched again."""
    folder = site / FOLDER
    present = {name: folder / name for name in PINNED if (folder / name).is_file()}
    changed = [name for name, path in present.items() if _digest(path.read_bytes()) != PINNED[name]]
    if changed and not overwrite:
        raise TutorError(
            f"Nothing was saved, so as not to lose changes in {folder / changed[0]}. "
            f"Choose another folder, or replace the file with {option_name('overwrite', True)}."
        )
    wanted = [name for name in PINNED if name in changed or name not in present]
    with tempfile.TemporaryDirectory() as scratch:
        fetched = _from_npm([name for name in wanted if name in PYODIDE], Path(scratch))
        fetched |= _from_pip([name for name in wanted if name not in PYODIDE], Path(scratch))
    for name in wanted:
        if _digest(fetched.get(name, b"")) != PINNED[name]:
            raise TutorError(
                f"The download of {name} is not the file that the tutor was tested with. "
                "Check which registries npm and pip are set to use, and try again."
            )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in wanted:
            (folder / name).write_bytes(fetched[name])
    except OSError as error:
        raise TutorError(
            f"Cannot write in {folder}: {error.strerror}. Name a folder that you may write in."
        ) from error


def _from_npm(names: Sequence[str], scratch: Path) -> dict[str, bytes]:
    if not names:
        return {}
    npm = shutil.which("npm")
    if npm is None:
        raise TutorError(
            "A live site needs npm, to fetch Pyodide, and npm was not found. "
            "Install Node.js, which includes npm, and run this command again. "
            f"Or leave out {option_name('live', True)}: all but the solver works without it."
        )
    _run("npm", [npm, "pack", "--ignore-scripts", f"pyodide@{PYODIDE_VERSION}"], scratch)
    with tarfile.open(scratch / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        files = {name: archive.extractfile(f"package/{name}") for name in names}
        return {name: file.read() for name, file in files.items() if file}


def _from_pip(wheels: Sequence[str], scratch: Path) -> dict[str, bytes]:
    if not wheels:
        return {}
    pins = ["==".join(wheel.split("-")[:2]) for wheel in wheels]
    command = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check"]
    _run("pip", [*command, "--no-deps", "--only-binary=:all:", *WHEEL_TARGET, *pins], scratch)
    return {path.name: path.read_bytes() for path in scratch.glob("*.whl")}


def _run(client: str, command: Sequence[str], scratch: Path) -> None:
    remedy = f"Check the network and try again, or leave out {option_name('live', True)}."
    try:
        done = subprocess.run(
            command,
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=CLIENT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise TutorError(f"{client} took too long to fetch the runtime. {remedy}") from error
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise TutorError(f"{client} could not fetch the runtime. {remedy} It said:\n{said}")


def _source() -> bytes:
    """The tutor's source as a zip file. It has no dates, so the same source gives the same file."""
    source, packed = Path(tutor.__file__).parent, io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(source.rglob("*")):
            parts = path.relative_to(source).parts
            is_needed = parts[0] not in NOT_IN_BROWSER and path.suffix not in (".pyc", ".ts")
            if is_needed and path.is_file():
                entry = zipfile.ZipInfo("/".join(["tutor", *parts]))
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _trimmed_numpy(site: Path) -> bytes:
    """NumPy without what serves only to test it or to build on it, which is half of it."""
    packed = io.BytesIO()
    [wheel] = NUMPY
    with zipfile.ZipFile(site / FOLDER / wheel) as whole, zipfile.ZipFile(packed, "w") as archive:
        for name in whole.namelist():
            if not NOT_RUN_BY_NUMPY.search(name):
                archive.writestr(zipfile.ZipInfo(name), whole.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def packages(site: Path) -> dict[str, bytes]:
    """The zip files that are made here, by their places in the site. `install` comes first.

    Compiled here, they start a second or two sooner in each browser. Where Node.js is missing, or
    too old to run Pyodide, they go as source, which works the same.
    """
    sources = {
        STANDARD_LIBRARY: (site / FOLDER / STANDARD_LIBRARY).read_bytes(),
        "numpy.zip": _trimmed_numpy(site),
        "tutor.zip": _source(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder, script = Path(scratch), Path(__file__).with_name("compiling.mjs")
        for name, content in sources.items():
            (folder / name).write_bytes(content)
        if node := shutil.which("node"):
            command = [Path(node), script, (site / FOLDER).resolve(), folder]
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        return {f"live/{name}": (folder / name).read_bytes() for name in sources}


def downloads(site: Path, made: Mapping[str, bytes]) -> list[Mapping[str, Any]]:
    """`Download` in solver/types.d.ts, for the pinned files and for the `packages`.

    An address changes whenever its content does, so that a browser may keep it for good.
    """

    def download(name: str, address: str, content: bytes) -> dict[str, Any]:
        return {
            "name": name,
            "address": address,
            "bytes": len(content),
            "sha256": _digest(content),
            "forFiles": name in READERS,
        }

    entries: list[Mapping[str, Any]] = []
    for name in PYODIDE | READERS:
        if name != STANDARD_LIBRARY:  # It is among the packages.
            entries.append(download(name, f"{FOLDER}/{name}", (site / FOLDER / name).read_bytes()))
    for place, package in made.items():
        content = sealed(package, ".zip")
        entries.append(download(Path(place).name, f"{place}?{_digest(content)[:16]}", content))
    return entries
