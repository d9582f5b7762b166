"""What every kind of display has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tutor.engine.arrays import Ints
from tutor.scene.parts import Choice, Cuts, Frame, Note, Row, Ties
from tutor.text.calculations import Calculation, Line
from tutor.text.names import Names

if TYPE_CHECKING:
    from tutor.scene.blocks import Block

MOST_CHOICES = 8
TOO_MANY_CHOICES = "This tie has too many choices to give each a button."


def offer(frame: Frame, choices: Iterable[Choice], too_many: str = TOO_MANY_CHOICES) -> None:
    """Give a frame the other choices in its tie, if it has one."""
    listed = list(islice(choices, MOST_CHOICES + 1))
    if listed:
        frame["choices"] = listed[:MOST_CHOICES]
    if len(listed) > MOST_CHOICES:
        frame["unoffered"] = too_many


def partition_of(assignment: Ints) -> set[frozenset[int]]:
    """The members of each cluster, whatever the clusters' numbers."""
    return {frozenset((assignment == c).nonzero()[0].tolist()) for c in set(assignment.tolist())}


def clear_caches(holder: object) -> None:
    """Empty each of an object's attributes that `functools.cache` or `lru_cache` made."""
    for attribute in vars(holder).values():
        if hasattr(attribute, "cache_clear"):
            attribute.cache_clear()


def _note(lines: Callable[[], Sequence[Line]], sources: Sequence[str]) -> Note:
    return {"lines": lines(), "sources": list(sources)}


class Notes(dict[str, Callable[[], Note]]):
    """Explanations by key. Each is written only if a page needs it."""

    def add(
        self, key: str, lines: Callable[[], Sequence[Line]], sources: Sequence[str] = ()
    ) -> str:
        if key not in self:
            self[key] = partial(_note, lines, sources)
        return key


class Clusters(NamedTuple):
    assignment: Ints
    """Each object's cluster, as a place in `names`."""
    names: list[str]


class Cut(NamedTuple):
    """Where a question asks for a tree to be cut: in one of three ways."""

    k: int | None = None
    height: float | None = None
    similarity: float | None = None
    names: Sequence[str] = ()
    """The user's name for each cluster, if they gave any."""


class Story(ABC):
    title: str
    summary: str
    names: Names
    layout: list[Row]
    steps: int
    beats: Sequence[str] = ()
    algorithm: Sequence[str] = ()
    views: Sequence[str] = ()
    """Where each frame can be shown in two ways, the names of their buttons."""
    is_terse = False
    """Where there is little room, or no table to speak of: say only what happened."""
    notes: dict[str, Notes]
    """By lane. A slot named "1.tree" is in lane "1"; one with no dot is in lane ""."""

    @abstractmethod
    def frame(self, step: int, beat: int) -> Frame: ...

    @abstractmethod
    def label(self, step: int) -> str:
        """What a step is called, such as "Merge 2 of 4"."""

    @abstractmethod
    def explain(self, step: int) -> list[Line]:
        """A whole step in words and calculations, for reading without the player."""

    def opening(self) -> "Iterator[Block]":
        """What a worked solution starts with, before step 0; see opening.py."""
        return iter(())

    def brief(self, cut: Cut | None = None) -> "Iterator[Block]":
        """What a student would hand in. By default: each table once, and the calculations."""
        from tutor.scene.brief import laid_out, tables_and_calculations

        return laid_out(tables_and_calculations(self))

    def answer(self, cut: Cut | None = None) -> list[Line]:
        """The result alone, in a few lines. By default: the calculations."""
        steps = map(self.explain, range(self.steps))
        return [line for lines in steps for line in lines if isinstance(line, Calculation)]

    def clusters(self, step: int, beat: int) -> Clusters | None:
        """The clusters at this moment, if there are any worth crossing with another run's."""
        return None

    def beat_count(self, step: int) -> int:
        return 1

    def last_frame(self, step: int) -> Frame:
        return self.frame(step, self.beat_count(step) - 1)

    def steps_in_full(self) -> Sequence[int]:
        """The steps of a worked solution: all, unless it skips to the end of a long run."""
        return range(self.steps)

    def playable(self, around: int | None = None) -> Sequence[int]:
        """The steps that the player gets: all, unless there are too many."""
        return range(self.steps)

    def notice(self, steps: Sequence[int]) -> str:
        """What to say where these are not all the steps."""
        if len(steps) == self.steps:
            return ""
        return (
            "The run is too long to play whole: "
            f"these are steps {steps[0]:,} to {steps[-1]:,} of {self.steps - 1:,}. "
            "In Python, run[step] and run.figure(step) show any step."
        )

    def moments(self, steps: Sequence[int]) -> Iterator[tuple[int, int]]:
        return ((step, beat) for step in steps for beat in range(self.beat_count(step)))

    def cuts(self) -> Cuts | None:
        return None

    def prepare(self, steps: Sequence[int]) -> None:  # noqa: B027
        """Work out what these steps' frames will need, and keep it until `forget`.

        This is only for speed. To make all the tables and then all the plots is quicker than to
        make each in turn, since the processor keeps only the code that it ran last at hand.
        """

    def forget(self) -> None:  # noqa: B027
        """Drop the notes and the cached cells. They are made again when a frame next shows them.

        Left to the garbage collector, a large run's cells take a quarter as long as writing them.
        """

    @property
    def outcome(self) -> object:
        """Something to compare: equal for two ways through the ties if they take the same steps."""
        return None

    @property
    def result(self) -> object:
        """Like `outcome`, but equal whenever they make the same clusters, in whatever order."""
        return self.outcome

    def branch(self, ties: Ties) -> "Story":
        """The story that one of its frames' choices leads to."""
        return self

    def end_of(self, ties: Ties) -> tuple[object, object]:
        """The `outcome` and the `result` of that story."""
        other = self.branch(ties)
        return other.outcome, other.result

    @property
    def slots(self) -> set[str]:
        return {slot for row in self.layout for slot in row.slots}
