"""The one error that the tutor raises, and the check behind every choice by name."""

import re
from collections.abc import Collection, Mapping


class TutorError(ValueError):
    """A refusal of input. The message names the value, the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message without a page of the tutor's own code."""
        return [f"TutorError: {self}"]


def choose(
    what: str,
    given: object,
    names: Collection[str],
    aliases: Mapping[str, str] | None = None,
    strangers: Mapping[str, str] | None = None,
) -> str:
    """The one of `names` that the user means, in any letter case, or by one of its `aliases`.

    `strangers` are names of other things, each with a sentence on what it is.
    """
    if isinstance(given, str) and given in names:
        return given
    known = {_letters(name): name for name in names}
    known |= {_letters(alias): name for alias, name in (aliases or {}).items() if name in names}
    typed = _letters(given)
    if typed in known:
        return known[typed]
    advice = [text for name, text in (strangers or {}).items() if _letters(name) == typed]
    # A looser likeness leads to another method: "mean" and "diana" are not slips for "median".
    close = [name for name in names if _slips(_letters(name)) & _slips(typed)]
    if not advice and len(close) == 1:
        advice = [f"Did you mean {close[0]!r}?"]
    choices = f"Choose from: {', '.join(names)}."
    raise TutorError(" ".join([f"There is no {what} called {given!r}.", *advice, choices]))


def _letters(name: object) -> str:
    """The same for "Ward's method" and "ward", and for "city block" and "cityblock"."""
    words = re.findall(r"[^\W_]+\+*", re.sub(r"['’]s\b", "", str(name).lower()))
    if len(words) > 1 and words[-1] in ("linkage", "link", "method", "distance", "clustering"):
        words.pop()
    return "".join(words)


def _slips(word: str) -> set[str]:
    """The word, less any one letter. Two words that are one slip apart share one of these."""
    return {word[:i] + word[i + 1 :] for i in range(min(len(word), 40) + 1)}
