"""Writing a file so that no failure, and no slip of a name, loses what was there."""

import os
import secrets
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

from tutor.errors import TutorError

MAKER = "Made by Cluster Tutor"
"""Stands in the metadata of every file saved, so that saving again may replace it."""
Item = TypeVar("Item")


def is_foreign(path: Path) -> bool:
    """Is there a file here that the tutor did not make?"""
    return path.exists() and MAKER.encode() not in path.read_bytes()


@contextmanager
def replacing(path: Path, overwrite: bool = False) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    target = path.resolve()
    draft = target.with_name(f".cluster-tutor-{secrets.token_hex(4)}.part")
    try:
        if not overwrite and is_foreign(target):
            raise TutorError(
                f"{path} exists, and the tutor did not make it. Choose another name, or replace it "
                "with overwrite=True (--overwrite on the command line)."
            )
        with draft.open("xb") as file:
            yield file
        os.replace(draft, target)
    except OSError as error:
        raise TutorError(
            f"Cannot write {path}: {error.strerror or error}. Check that its folder "
            "exists, that you "
            "may write there, and that no other program has the file open."
        ) from error
    finally:
        if draft.exists():
            draft.unlink()


def with_progress(items: Sequence[Item], what: str) -> Iterator[Item]:
    """The items, with a running count on stderr once the work has taken a second."""
    began, counting = time.monotonic(), False
    try:
        for done, item in enumerate(items, 1):
            yield item
            if counting := time.monotonic() - began > 1:
                print(f"\r{what}: {done} of {len(items)}", end="", file=sys.stderr, flush=True)
    finally:
        if counting:
            print(file=sys.stderr)
