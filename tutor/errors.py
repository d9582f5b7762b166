"""The one error that the tutor raises, and the check behind every choice by name."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches


class TutorError(ValueError):
    """A refusal of input. The message names the value, the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message without a page of the tutor's own code."""
        return [f"TutorError: {self}"]


def choose(
    what: str, given: object, names: Collection[str], aliases: Mapping[str, str] | None = None
) -> str:
    """The one of `names` that the user means, in any letter case."""
    name = str(given).strip().lower().replace(" ", "_")
    name = (aliases or {}).get(name, name)
    if name in names:
        return name
    close = get_close_matches(name, list(names), n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    raise TutorError(
        f"There is no {what} called {given!r}.{guess} Choose from: {', '.join(names)}."
    )
