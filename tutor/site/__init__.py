"""The course as static pages, which need neither Python nor a network.

The notebooks are run once, and nbconvert turns each into a page. It is imported only by `build`.
"""

import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from tutor.errors import TutorError
from tutor.site import folder as files

NEEDED = {
    "nbconvert": "nbconvert",
    "ipykernel": "ipykernel",
    "latex2mathml": "latex2mathml",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
}


def build(notebooks: Sequence[Path], folder: Path, overwrite: bool = False) -> Path:
    """Write a page for each notebook, and give the path of the first, which is index.html."""
    if missing := [package for module, package in NEEDED.items() if find_spec(module) is None]:
        raise TutorError(
            f"Building the site needs packages that are not installed. Install them with: "
            f'"{sys.executable}" -m pip install {" ".join(missing)}'
        )
    if not notebooks:
        raise TutorError("There are no lessons to build the site from. Install the tutor again.")
    from tutor.site.pages import pages
    from tutor.site.running import run_all

    names = ["index.html", *(f"{notebook.stem}.html" for notebook in notebooks[1:])]
    files.prepare(folder, names, overwrite)
    files.write(folder, pages(notebooks, run_all(notebooks), names), overwrite)
    return folder / names[0]
