"""Unambiguous names for objects and clusters."""

import re
from collections import Counter
from collections.abc import Sequence
from contextvars import ContextVar
from functools import cached_property

from tutor.engine.arrays import Ints
from tutor.reading import Observations, Proximities
from tutor.text.sentences import listed

LONGEST_LABEL = 60
"""A longer label is a paragraph, for which no table or plot has room."""
LONGEST_CLUSTER = 32
"""The most characters in which a cluster's name lists its members."""
MOST_LISTED = 15
"""With no more objects than this, there is room to list the members of every cluster."""
KEY_LETTERS = "CGKM"

AS_VERSION_1 = ContextVar("as_version_1", default=False)
"""Set only while finding stored progress; see tutor/exercises/progress/version_1.py."""
LONGEST_IN_VERSION_1 = 16
IN_FULL = ContextVar("in_full", default=False)
"""Set while a paper's question is made. It shows no table that could say what C1 stands for."""


class Keyed(str):
    """A name such as C1. A table that holds it prints its `key` underneath."""

    key: tuple[str, ...] = ()


def keyed(text: str, *names: str) -> Keyed:
    """A text that mentions these names, such as "C1 with Rome", and so needs their keys."""
    found = Keyed(text)
    found.key = tuple(line for name in names if isinstance(name, Keyed) for line in name.key)
    return found


def shortened(labels: Sequence[str], longest: int = LONGEST_LABEL) -> list[str]:
    """Labels on one line, of at most `longest` characters. By default that leaves any name whole.

    A long label loses its end. If two would then be alike, they lose their middles instead; and if
    they are still alike, they stay whole.
    """
    if AS_VERSION_1.get():
        longest = LONGEST_IN_VERSION_1
    tidied = [" ".join(label.split()) for label in labels]
    if all(len(label) <= longest for label in tidied) and len(set(tidied)) == len(tidied):
        return tidied
    without_ends = [_without_end(label, longest) for label in tidied]
    without_middles = [_without_middle(label, longest) for label in tidied]
    end_count, middle_count = Counter(without_ends), Counter(without_middles)
    short = []
    for label, without_end, without_middle in zip(labels, without_ends, without_middles):
        if end_count[without_end] == 1:
            short.append(without_end)
        elif middle_count[without_middle] == 1:
            short.append(without_middle)
        else:
            short.append(label)
    return short


def _without_end(label: str, longest: int) -> str:
    return label if len(label) <= longest else label[: longest - 1].rstrip() + "…"


def _without_middle(label: str, longest: int) -> str:
    half = longest // 2
    return label if len(label) <= longest else f"{label[: half - 1]}…{label[-half:]}"


def _is_number(label: str) -> bool:
    return bool(re.fullmatch(r"[-−]?[\d.]*\d", label))


def _labels_look_like_values(source: Observations | Proximities) -> bool:
    """Are the objects single values, whose labels 1, 2, 3 could be taken for those values?"""
    if isinstance(source, Proximities) or len(source.variables) != 1:
        return False
    labels = source.labels
    return all(map(str.isdecimal, labels)) and list(map(float, labels)) != list(source.values[:, 0])


class Names:
    """What objects and clusters are called, so that no name can be taken for a value.

    Textbooks write (35) for objects 3 and 5, which is safe in a matrix whose entries are all less
    than 12, the least such name. Elsewhere numbers go in braces, {3, 5}, since (3, 5) is a point.
    """

    def __init__(self, source: Observations | Proximities) -> None:
        self.full = labels = source.labels
        self.short = shortened(labels)
        if _labels_look_like_values(source):
            self.short = [f"#{label}" for label in self.short]
        self.comma = "; " if any("," in label for label in labels) else ", "
        small_matrix = isinstance(source, Proximities) and source.values.max() < 12
        numbers = sum(map(_is_number, labels)) > 1
        run_together = all(len(label) == 1 for label in labels) and (small_matrix or not numbers)
        self._separator = "" if run_together else self.comma
        self._brackets = "{}" if numbers and not run_together else "()"
        self._lists_all = len(labels) <= MOST_LISTED and not AS_VERSION_1.get()

    def _bracketed(self, name: str) -> str:
        opening, closing = self._brackets[0], self._brackets[1]
        return f"{opening}{name}{closing}"

    def cluster(self, members: Sequence[int], number: str = "") -> str:
        """Such as (AB) or (Rome, Naples). If that is too long, C and its `number`, if it has one.

        Among too many objects for a key to list them, it is such as (Rome & 20 more).
        """
        if len(members) == 1:
            return self.short[members[0]]
        if not self.is_cut_short(members):
            return self._bracketed(self._separator.join(self.short[i] for i in members))
        if IN_FULL.get():
            return self.in_full(members)
        if not self._lists_all:
            return self._bracketed(self._abridged(members))
        if not number:
            return self.in_full(members)
        name = Keyed(f"{self._key_letter}{number}")
        name.key = (f"{name} = {self.in_full(members)}",)
        return name

    @cached_property
    def _key_letter(self) -> str:
        """C, unless an object has a name such as C1."""
        taken = {label[0] for label in self.full if re.fullmatch(r"[A-Z]\d+", label)}
        return next((letter for letter in KEY_LETTERS if letter not in taken), "cluster ")

    def is_cut_short(self, members: Sequence[int]) -> bool:
        """Does this cluster's name leave some members out?"""
        if len(members) == 1:
            return False
        name = self._separator.join(self.short[i] for i in members[:20])
        if self._lists_all:
            return len(name) > LONGEST_CLUSTER
        room = 20 if len(members) > 2 else LONGEST_CLUSTER
        return len(name) > max(room if self._separator else 12, len(self._abridged(members)))

    def _abridged(self, members: Sequence[int]) -> str:
        return f"{self.short[members[0]]} & {len(members) - 1} more"

    def in_full(self, members: Sequence[int]) -> str:
        """A cluster's name with every member, however long."""
        name = self._separator.join(self.full[i] for i in members)
        return name if len(members) == 1 else self._bracketed(name)

    def roll(self, members: Sequence[int], most: int = 40) -> str:
        """The members for a sentence, such as "Rome, Naples and Milan"."""
        return listed((self.full[i] for i in members), most, self.comma)

    def first_few(self, members: Sequence[int] | Ints, most: int) -> str:
        """Such as "A, B and 5 more"."""
        return listed((self.short[i] for i in members[:most]), most, self.comma, len(members))

    def brief(self, members: Sequence[int], room: int = 34) -> str:
        """All the members; or among many objects, as many as fit on one short line."""
        if self._lists_all:
            return self.first_few(members, MOST_LISTED)
        for most in range(min(len(members), 15), 1, -1):
            text = self.first_few(members, most)
            if len(text) <= room:
                return text
        return listed((self.short[i] for i in members), 2)
