"""The workbench itself: every change makes a new state, and the state is recorded and shown."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any, NamedTuple

import ipywidgets as w
import numpy as np

from tutor import datasets
from tutor.api.data import read
from tutor.api.explanation import as_html
from tutor.api.means import KMeansRun
from tutor.datasets.shapes import SHAPES
from tutor.engine.arrays import Floats
from tutor.errors import TutorError
from tutor.narration.numbers import number
from tutor.widgets.player import Player
from tutor.workbench.controls import OWN, Controls, display, row
from tutor.workbench.editor import Editor, Window, typed_number
from tutor.workbench.settings import AnyRun, Settings
from tutor.workbench.sheet import Sheet, literal

LONGEST_CODE = 1_500


class State(NamedTuple):
    sheet: Sheet
    settings: Settings
    name: str = OWN
    """The data set that the sheet is, until it is edited."""


def _named(name: str, settings: Settings) -> State:
    if name in SHAPES:
        sheet = Sheet.of(datasets.shape(name), f"tutor.datasets.shape({name!r})")
        return State(sheet, Settings(**SHAPES[name].settings), name)
    return _fresh(Sheet.of(getattr(datasets, name)(), f"tutor.datasets.{name}()"), settings, name)


def _fresh(sheet: Sheet, settings: Settings, name: str = OWN) -> State:
    """New data, with as many of the settings as can carry over."""
    algorithm = settings.algorithm if sheet.is_table else "hierarchical"
    return State(sheet, replace(_unplaced(settings), algorithm=algorithm, ties={}), name)


def _unplaced(settings: Settings) -> Settings:
    return (
        replace(settings, start="k-means++", centres=[]) if settings.start == "placed" else settings
    )


class Workbench(w.VBox):  # type: ignore[misc]
    """`run` is the run on show, `code` the line that makes it, and `player` plays it."""

    def __init__(self, data: Any = None, **reading: Any) -> None:
        if data is None:
            self._state = _named("five_objects", Settings())
        else:
            given = read(data, **reading)
            self._state = State(Sheet.of(given), Settings.fitting(given))
        self._history: deque[State] = deque(maxlen=100)
        self._own = self._state if data is not None else None
        self._window: Window | None = None
        self._starts: list[Settings] = []
        self._quiet = False
        self.run: AnyRun = self._state.settings.record(self._state.sheet)
        self._recorded = self._state
        self.code, self.error = self._state.settings.code(self._state.sheet), ""

        self.controls, self.editor = Controls(), Editor(layout={"width": "100%"})
        self.player = Player(self.run._make_story(), on_tie=self._guarded(self._follow_tie))
        self.player.layout.flex, self.player.layout.min_width = "30 1 600px", "0"
        self._message, self._code = w.HTML(), w.HTML()
        side = w.VBox(
            [row(self.controls.across, self.controls.up), self.controls.starts, self.editor],
            layout={"flex": "1 1 290px", "min_width": "0"},
        )
        stage = w.Box(
            [side, self.player], layout={"flex_flow": "row wrap", "align_items": "flex-start"}
        )
        super().__init__([*self.controls.rows, self._message, stage, self._code])
        self._offer_variables()
        self._show()
        self._listen()

    def __repr__(self) -> str:
        return f"<Workbench: {self.code:.200}>"

    def _listen(self) -> None:
        controls, guarded = self.controls, self._guarded
        for name, control in controls.settings.items():
            control.observe(guarded(partial(self._set, name)), "value")
        controls.data.observe(guarded(self._choose_data), "value")
        controls.upload.observe(guarded(self._upload), "value")
        controls.use_text.on_click(guarded(lambda _: self._load(controls.text.value + "\n")))
        controls.undo.on_click(guarded(self._undo))
        controls.try_starts.on_click(guarded(self._compare_starts))
        controls.starts.observe(guarded(self._choose_start), "index")
        for control in (controls.across, controls.up):
            control.observe(guarded(lambda _: self._frame(self._columns())), "value")
        self.editor.on_msg(guarded(lambda _, message, buffers: self._edit(message)))

    def _guarded(self, action: Callable[..., None]) -> Callable[..., None]:
        """An action whose error shows in the workbench, and which controls cannot set off anew."""

        def act(*arguments: Any) -> None:
            if self._quiet:
                return
            self._quiet = True
            try:
                action(*arguments)
            except Exception as error:  # Anything uncaught here would vanish into a log.
                self.error = (
                    str(error) if isinstance(error, TutorError) else f"The tutor failed: {error!r}."
                )
            finally:
                self._show()
                self._quiet = False

        return act

    # Changes

    def _go(
        self, state: State, new_data: bool = False, remember: bool = True, keep_starts: bool = False
    ) -> None:
        """The state is kept even if it cannot be run, so that no edit is lost."""
        if remember:
            self._history.append(self._state)
        self._state = state
        self._own = state if state.name == OWN else self._own
        self._starts = self._starts if keep_starts else []
        if new_data:
            self._offer_variables()
        if state.settings.algorithm == "kmeans" and not state.sheet.is_table:
            raise TutorError(
                "k-means needs variables, and this data is a matrix. Choose other data, such as "
                "Eight points."
            )
        run = state.settings.record(state.sheet)
        self.player.show(run._make_story())
        self.run, self.code, self.error = run, state.settings.code(state.sheet), ""
        self._recorded = state

    def _offer_variables(self) -> None:
        options = [(name, j) for j, name in enumerate(self._state.sheet.variables)]
        for place, control in enumerate((self.controls.across, self.controls.up)):
            control.options = options
            control.index = min(place, len(options) - 1) if options else None
        self._frame(self._columns())

    def _columns(self) -> list[int]:
        return list(
            dict.fromkeys(
                c.value for c in (self.controls.across, self.controls.up) if c.value is not None
            )
        )

    def _frame(self, columns: list[int]) -> None:
        self._window = Window(self._state.sheet, columns) if columns else None

    def _set(self, name: str, change: Any) -> None:
        settings = self._state.settings
        centres = literal(self._centres()) if change["new"] == "placed" else settings.centres
        settings = replace(settings, **{name: change["new"]}, ties={}, centres=centres)
        self._go(
            self._state._replace(
                settings=_unplaced(settings) if name == "k" or not centres else settings
            )
        )

    def _follow_tie(self, ties: dict[int, list[str]]) -> None:
        self._go(self._recorded._replace(settings=replace(self._recorded.settings, ties=ties)))

    def _choose_data(self, change: Any) -> None:
        if change["new"] != OWN:
            self._go(_named(change["new"], self._state.settings), new_data=True)
        elif self._own:
            self._go(self._own, new_data=True)
        else:
            raise TutorError("There is no data of yours yet. Upload or paste some, or edit this.")

    def _upload(self, change: Any) -> None:
        if (content := self.controls.uploaded()) is not None:
            self._load(content)

    def _load(self, data: str | bytes) -> None:
        try:
            sheet = Sheet.of(read(data))
        except TutorError as error:
            where = " Options go in the code: tutor.explore(data, option=…)." * ("=" in str(error))
            raise TutorError(f"{error}{where}") from None
        self._go(_fresh(sheet, self._state.settings), new_data=True)
        self.controls.paste.value = False

    def _undo(self, button: object) -> None:
        if self._history:
            earlier = self._history.pop()
            self._go(
                earlier,
                new_data=earlier.sheet.variables != self._state.sheet.variables,
                remember=False,
            )

    def _compare_starts(self, button: object) -> None:
        sheet, current, _ = self._state
        ends = current.other_starts(sheet)
        self._starts = [settings for _, settings in ends]
        self.controls.starts.options = [
            f"SSE {number(sse)}: {s.start}"
            + f", seed {s.seed}" * (s.start in ("k-means++", "random"))
            for sse, s in ends
        ]
        self.controls.starts.index = self._starts.index(current)

    def _choose_start(self, change: Any) -> None:
        self._go(self._state._replace(settings=self._starts[change["new"]]), keep_starts=True)

    def _centres(self) -> Floats:
        """Where the centroids start, in the data's own units."""
        sheet, settings, _ = self._state
        if settings.algorithm == "kmeans" and settings.start == "placed":
            return np.array(settings.centres, dtype=float)
        if self._recorded is self._state and isinstance(self.run, KMeansRun):
            return sheet.values[list(self.run._means.start.objects)]
        return np.empty((0, len(sheet.variables)))

    def _edit(self, message: dict[str, Any]) -> None:
        """What editor.js sends. A drag is many messages, and only its first can be undone."""
        (sheet, settings, name), window, what = self._state, self._window, message["what"]
        index = message.get("index", 0)
        if what == "cell":
            sheet = sheet.with_value(index, message["column"], typed_number(message["text"]))
        elif what == "delete":
            sheet = sheet.without_row(index)
        elif window and what == "new":
            typical = np.sort(sheet.values, axis=0)[len(sheet.values) // 2]
            sheet = sheet.with_row(window.moved(typical, message))
        elif window and what == "object":
            for column, value in enumerate(window.moved(sheet.values[index], message)):
                sheet = sheet.with_value(index, column, value)
        elif window and what == "centroid":
            centres = self._centres()
            centres[index] = window.moved(centres[index], message)
            settings = replace(settings, start="placed", centres=literal(centres))
        name = name if sheet is self._state.sheet else OWN
        self._go(State(sheet, replace(settings, ties={}), name), remember=not message.get("more"))

    # Showing

    def _show(self) -> None:
        (sheet, settings, name), controls = self._state, self.controls
        controls.show(settings, sheet)
        controls.data.value, controls.undo.disabled = name, not self._history
        display(controls.starts, self._starts)
        if self._window and not self._window.holds(sheet.values):
            self._frame(self._window.columns)
        self.editor.show(sheet, self._window, self._centres())

        if self.error:
            stale = " The player shows the last run that worked." * (
                self._recorded is not self._state
            )
            style = "border-left:4px solid #d0342c;padding:0.3em 0.6em;line-height:1.4"
            self._message.value = as_html(
                f'<div role="alert" style="{style}">{escape(self.error)}{stale}</div>'
            )
        else:
            lesson = SHAPES[name].lesson if name in SHAPES else ""
            self._message.value = as_html(
                f'<div style="line-height:1.4;min-height:2em">{escape(lesson)}</div>'
            )
        code = (
            self.code
            if len(self.code) <= LONGEST_CODE
            else "The line of code is long: print this workbench's .code."
        )
        style = "white-space:pre-wrap;overflow-wrap:anywhere;line-height:1.4;user-select:all"
        self._code.value = as_html(f'<code style="{style}">{escape(code)}</code>')
