"""What comes before any method: the data as it was given, and how it was standardized.

A method gets it by passing its story through `with_opening`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tutor.data.variables import Variables
from tutor.scene.blocks import Block, Heading, Panels, Prose, table_rows
from tutor.scene.parts import Cuts, Frame, Grid, Panel, Slide, Ties
from tutor.scene.standardizing import BEATS, GIVEN, Standardizing
from tutor.scene.story import Clusters, Cut, Notes, Story
from tutor.scene.tables import data_grid, datum_key
from tutor.text.calculations import Line
from tutor.text.names import Names
from tutor.text.sentences import say


def holds_data(panels: Iterable[Panel | None]) -> bool:
    """Is one of these a table of the values that the method works on?"""
    return any(
        cell.key == datum_key(0, 0)
        for panel in panels
        if panel and panel["kind"] == "grid"
        for row in panel["rows"]
        for cell in row
    )


def _panels(blocks: Iterable[Block]) -> Iterator[Panel | None]:
    return (panel for block in blocks if isinstance(block, Panels) for panel, _ in block.panels)


def _after_standardizing(blocks: list[Block], ways: Sequence[Standardizing]) -> list[Block]:
    """The working in short, and then the blocks. The table of scores is not given twice."""
    lead = Prose([say("The data is first standardized, as is worked here.")], 0.3)
    opening = [lead, *_on_paper(ways, in_full=False)]
    if len(ways) == 1 and not ways[0].is_turned and holds_data(_panels(blocks)):
        opening.pop()
    return [*opening, *blocks]


def opened_sheet(blank: list[Block], variables: Variables) -> list[Block]:
    """A sheet, after the part of the opening that it lacks."""
    names = Names(variables.table)
    if ways := _ways([variables], names, Notes(), whole=True):
        return _after_standardizing(blank, ways)
    if holds_data(_panels(blank)):
        return blank
    return [*table_rows([data_grid(variables, names.short, Notes(), whole=True)]), *blank]


def standardizing_in_full(*measured: Variables) -> Iterator[Block]:
    """With every calculation; or nothing, if none of these is standardized."""
    if ways := _ways(measured, Names(measured[0].table), Notes(), whole=True):
        yield Heading("Standardizing", needs=20)
        yield from _on_paper(ways, in_full=True)


def _ways(
    measured: Iterable[Variables], names: Names, notes: Notes, whole: bool = False
) -> list[Standardizing]:
    """One for each different way in which these were standardized."""
    different = {(each.scale, each.names): each for each in measured if each.scale}
    return [
        Standardizing(each, names, notes, f"{i} ", whole)
        for i, each in enumerate(different.values())
    ]


def _is_new_table(way: Standardizing, ways: Sequence[Standardizing]) -> bool:
    return way is ways[0] or way.variables.names != ways[0].variables.names


def _on_paper(ways: Sequence[Standardizing], in_full: bool) -> Iterator[Block]:
    for way in ways:
        yield from way.blocks(in_full, with_given=_is_new_table(way, ways))


class WithOpening(Story):
    """A story whose step 0 has the opening's beats before its own. All else is passed on."""

    def __init__(self, story: Story, measured: Sequence[Variables]) -> None:
        self.story, self.measured = story, measured
        self.title, self.summary, self.names = story.title, story.summary, story.names
        self.layout, self.steps, self.notes = story.layout, story.steps, story.notes
        self.beats, self.algorithm, self.views = story.beats, story.algorithm, story.views
        self._make_opening()
        nouns = {each.scale.noun if each.scale else "" for each in measured}
        self.noun = nouns.pop() if len(nouns) == 1 else ""
        """What the standardized values are called, if every table comes from such values."""

    def _make_opening(self) -> None:
        self.ways = _ways(self.measured, self.names, self.notes[""])
        self.added = [
            (way, beat)
            for way in self.ways
            for beat in BEATS
            if beat != GIVEN or _is_new_table(way, self.ways)
        ]

    def beat_count(self, step: int) -> int:
        return self.story.beat_count(step) + (0 if step else len(self.added))

    def frame(self, step: int, beat: int) -> Frame:
        added = 0 if step else len(self.added)
        if beat < added:
            way, its_beat = self.added[beat]
            return {**way.frame(its_beat), "beat": beat}
        frame: Frame = {**self.story.frame(step, beat - added), "beat": beat}
        if not self.ways and (step, beat) == (0, 0) and not _slides_hold_data(frame):
            data = {"given": self._data()}
            slide = Slide("This is the data as it was given.", {"given": 1}, panels=data)
            frame["slides"] = [slide, *frame["slides"]]
        # A result that takes the stage gives its clusters' means in the data's own units.
        if self.noun and "layout" not in frame:
            frame["panels"] = self._titled(frame["panels"])
            frame["slides"] = self._titled_slides(frame["slides"])
            if other := frame.get("other"):
                frame["other"] = {
                    "panels": self._titled(other["panels"]),
                    "slides": self._titled_slides(other["slides"]),
                }
        return frame

    def _data(self) -> Grid:
        return data_grid(self.measured[0], self.names.short, self.notes[""])

    def _titled(self, panels: Mapping[str, Panel]) -> dict[str, Panel]:
        """Each table says that it comes from standardized values."""
        titled = dict(panels)
        for slot, panel in panels.items():
            if panel["kind"] == "grid" and panel["title"] and self.noun not in panel["title"]:
                titled[slot] = {**panel, "title": f"{panel['title']} (from {self.noun}s)"}
        return titled

    def _titled_slides(self, slides: Iterable[Slide]) -> list[Slide]:
        return [slide._replace(panels=self._titled(slide.panels)) for slide in slides]

    def opening(self) -> Iterator[Block]:
        if self.ways:
            yield from standardizing_in_full(*self.measured)
        elif not holds_data(self.story.last_frame(0)["panels"].values()):
            yield from table_rows([self._data()])

    def brief(self, cut: Cut | None = None) -> Iterator[Block]:
        blocks = self.story.brief(cut)
        return iter(_after_standardizing(list(blocks), self.ways)) if self.ways else blocks

    def branch(self, ties: Ties) -> Story:
        return WithOpening(self.story.branch(ties), self.measured)

    def end_of(self, ties: Ties) -> tuple[object, object]:
        return self.story.end_of(ties)

    def clusters(self, step: int, beat: int) -> Clusters | None:
        return self.story.clusters(step, beat if step else max(beat - len(self.added), 0))

    def label(self, step: int) -> str:
        return self.story.label(step)

    def explain(self, step: int) -> list[Line]:
        return self.story.explain(step)

    def answer(self, cut: Cut | None = None) -> list[Line]:
        return self.story.answer(cut)

    def steps_in_full(self) -> Sequence[int]:
        return self.story.steps_in_full()

    def playable(self, around: int | None = None) -> Sequence[int]:
        return self.story.playable(around)

    def notice(self, steps: Sequence[int]) -> str:
        return self.story.notice(steps)

    def cuts(self) -> Cuts | None:
        return self.story.cuts()

    def prepare(self, steps: Sequence[int]) -> None:
        self.story.prepare(steps)

    def forget(self) -> None:
        self.story.forget()
        self._make_opening()  # Its tables' notes may have gone too.

    @property
    def outcome(self) -> object:
        return self.story.outcome

    @property
    def result(self) -> object:
        return self.story.result


def _slides_hold_data(frame: Frame) -> bool:
    """A slide's first panel is the only one that is sure to have room."""
    return holds_data(
        slide.panels.get(slot) or frame["panels"].get(slot)
        for slide in frame["slides"]
        for slot in list(slide.slots)[:1]
    )


def with_opening(story: Story, *measured: Variables | None, shows_data: bool = False) -> Story:
    """The story, opened with what it was worked from: for a comparison, what each run was.

    A ready-made matrix needs no opening. Nor does a story that `shows_data`, unless standardized.
    """
    tables = [variables for variables in measured if variables]
    if not tables or (shows_data and not any(variables.scale for variables in tables)):
        return story
    return WithOpening(story, tables)


def without_opening(story: Story) -> Story:
    """The method's story, as it was given to `with_opening`."""
    return story.story if isinstance(story, WithOpening) else story
