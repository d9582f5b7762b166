"""What every kind of display has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from tutor.exercises.views import datum_key
from tutor.model.variables import Variables
from tutor.narration.measures import z_rule, z_score
from tutor.narration.names import shortened
from tutor.narration.numbers import number
from tutor.scene.parts import Cell, Cuts, Frame, Note, Row


class Notes(dict[str, Callable[[], Note]]):
    """Explanations by key. Each is written only if a page needs it."""

    def add(self, key: str, lines: Callable[[], list[str]], sources: Sequence[str] = ()) -> str:
        self.setdefault(key, lambda: Note(lines=lines(), sources=list(sources)))
        return key

    def datum(self, variables: Variables, name: str, i: int, j: int) -> Cell:
        """A value of the data, as the algorithm sees it."""

        def lines() -> list[str]:
            if variables.ddof is None:
                return [f"This is the {variables.names[j]} of {name}, from the data."]
            return [z_rule(variables), z_score(variables, name, i, j)]

        return Cell(number(variables.values[i, j]), "", self.add(datum_key(i, j), lines))


def variable_heads(variables: Variables, most: int) -> list[Cell]:
    return [Cell(name, "head") for name in shortened(variables.names, 12)[:most]]


class Story(ABC):
    title: str
    summary: str
    layout: list[Row]
    steps: int
    beats: Sequence[str] = ()
    algorithm: Sequence[str] = ()
    brief = False
    """Where there is little room, or no table to speak of: say only what happened."""
    notes: dict[str, Notes]
    """By lane. A slot named "1.tree" is in lane "1"; one with no dot is in lane ""."""

    @abstractmethod
    def frame(self, step: int, beat: int) -> Frame: ...

    @abstractmethod
    def explain(self, step: int) -> list[str]:
        """A whole step in words and sums, for reading without the player."""

    def beat_count(self, step: int) -> int:
        return 1

    def last_frame(self, step: int) -> Frame:
        return self.frame(step, self.beat_count(step) - 1)

    def playable(self, around: int | None = None) -> Sequence[int]:
        """The steps that the player gets: all, unless there are too many."""
        return range(self.steps)

    def notice(self, steps: Sequence[int]) -> str:
        """What to say where these are not all the steps."""
        if len(steps) == self.steps:
            return ""
        return (
            f"The run is too long to play whole: these are steps {steps[0]:,} to {steps[-1]:,} of "
            f"{self.steps - 1:,}. In Python, run[step] and run.figure(step) show any step."
        )

    def moments(self, steps: Sequence[int]) -> Iterator[tuple[int, int]]:
        return ((step, beat) for step in steps for beat in range(self.beat_count(step)))

    def cuts(self) -> Cuts | None:
        return None

    @property
    def outcome(self) -> object:
        """The same for two branches just when they make the same merges."""
        return None

    def branch(self, ties: dict[int, list[str]]) -> "Story":
        """The story that one of its frames' choices leads to."""
        return self

    @property
    def slots(self) -> set[str]:
        return {slot for row in self.layout for slot in row.slots}


def window(steps: int, size: int, around: int | None) -> range:
    """`size` steps that include `around`, or else the last."""
    end = steps if around is None else min(max(around + size // 2, size), steps)
    return range(max(end - size, 0), end)
