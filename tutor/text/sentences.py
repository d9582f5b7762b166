"""Text in which some words carry a role, such as "this is P", for a painter to colour.

Roles are fenced by control characters. So a sentence is written as one f-string, and nothing that
a user types, be it `<b>` or `$x$`, is ever markup.
"""

import re
from collections.abc import Iterable, Iterator

COLOURS = "0123456789"
"""The roles of clusters."""
_MARKED = re.compile("\x01(\\w)([^\x01\x02]*)\x02")
_FENCES = re.compile("\x01\\w|\x02")


class Sentence(str):
    """Words with roles: a sentence, or a few that make a paragraph."""

    __slots__ = ()


def say(*sentences: str) -> Sentence:
    """These sentences as one paragraph. Empty ones are passed over."""
    return Sentence(" ".join(filter(None, sentences)))


def paragraphs(*texts: str) -> list[Sentence]:
    """Each text as a paragraph of its own. Empty ones are passed over."""
    return [Sentence(text) for text in texts if text]


def mark(text: str, role: str) -> str:
    """Roles are "p", "q", "n" (the new cluster), "b" (bold) and the digits (cluster colours)."""
    return f"\x01{role}{text}\x02" if role else text


def bold(text: str) -> str:
    return mark(text, "b")


def spans(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of the text with its role, or with "" where it has none."""
    parts = _MARKED.split(text)  # Plain words, a role, its words; and so on.
    for i in range(0, len(parts), 3):
        if parts[i]:
            yield parts[i], ""
        if i + 2 < len(parts) and parts[i + 2]:
            yield parts[i + 2], parts[i + 1]


def plain(text: object) -> str:
    """A sentence or a calculation, without its roles."""
    return _FENCES.sub("", str(text))


def colour(cluster: int) -> str:
    """The role of a cluster, counted from 0. The colours are used in turn."""
    return COLOURS[cluster % len(COLOURS)]


def cluster_name(cluster: int) -> str:
    """Such as "cluster 2", in its colour."""
    return mark(f"cluster {cluster + 1}", colour(cluster))


def count(n: int, noun: str) -> str:
    return f"1 {noun}" if n == 1 else f"{n:,} {noun}s"


def listed(items: Iterable[str], most: int = 8, comma: str = ", ", total: int = 0) -> str:
    """Such as "A, B and C"; a long list ends in "and 5 more".

    Of a very long list, give only the first `most` items, and the `total`.
    """
    names = list(items)
    total = total or len(names)
    if total > most:
        names[most - 1 :] = [f"{total - most + 1:,} more"]
    if not names:
        return ""
    all_but_last, last = comma.join(names[:-1]), names[-1]
    return " and ".join(filter(None, [all_but_last, last]))


def capital(text: str) -> str:
    """The text with a capital, unless it starts with a symbol of one letter, as "k = 2" does."""
    return text if text[1:2] in (" ", "-") else text[:1].upper() + text[1:]
