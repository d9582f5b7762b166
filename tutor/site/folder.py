"""The folder that the site goes into. Whatever else it holds is left alone."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tutor.errors import TutorError
from tutor.exports.files import is_foreign, replacing


def prepare(folder: Path, names: Sequence[str], overwrite: bool) -> None:
    """Refuse now, before the slow work and before any page is written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [] if overwrite else [name for name in names if is_foreign(folder / name)]
    except OSError as error:
        raise TutorError(
            f"Cannot put the site in {folder}: {error.strerror}. Name a folder that you may "
            "write in."
        ) from error
    if taken:
        raise TutorError(
            f"{folder} holds {', '.join(taken)}, which the tutor did not make. Name another "
            "folder, or allow replacing with --overwrite."
        )


def write(folder: Path, pages: Mapping[str, str], overwrite: bool) -> None:
    for name, page in pages.items():
        with replacing(folder / name, overwrite) as file:
            file.write(page.encode())
