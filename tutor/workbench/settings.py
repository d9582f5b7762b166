"""A form's settings, and the run and the line of code that they make, from the list of methods.

It needs no widget library, so that any form can use it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from tutor.api.comparing import compare
from tutor.engine.arrays import Floats
from tutor.errors import TutorError
from tutor.measures import MEASURE, MEASURES, P
from tutor.measures.coded_measure import CodedMeasure
from tutor.measures.differences import EUCLIDEAN, SQEUCLIDEAN
from tutor.measures.distances import Distances
from tutor.methods import METHODS
from tutor.results.method import STANDARDIZE, Control, K, Method, Option
from tutor.results.table import Table
from tutor.scene.parts import Ties
from tutor.text.numbers import number
from tutor.text.sentences import capital
from tutor.workbench.sheet import DataSheet, literal

METHOD, COMPARE_WITH = "algorithm", "beside"
"""The names of two settings that belong to the form: "Algorithm" and "Compare with"."""
NOTHING = "nothing"
THEN = " then "
FIRST_METHOD = next(iter(METHODS.values()))


@cache
def controls_of(method: Method) -> Mapping[str, Control]:
    """All of a method's controls, by the setting's name and in the form's order."""
    controls = {}
    for option in method.options:
        if option.control:
            controls[option.name] = option.control
            if option is method.compare_with:
                choices = [NOTHING, *option.control.choices]
                controls[COMPARE_WITH] = replace(
                    option.control, label="Compare with", default=NOTHING, choices=choices
                )
    return controls


def _takes_words(settings: Mapping[str, Any]) -> bool:
    return isinstance(MEASURES.get(settings.get(MEASURE.name, "")), CodedMeasure)


@dataclass(frozen=True)
class Settings:
    method: Method = FIRST_METHOD
    chosen: Mapping[str, Any] = field(default_factory=dict)
    """What has been set, under any method. A setting carries over to a method that has it too."""
    ties: Ties = field(default_factory=dict)
    centres: list[list[float]] = field(default_factory=list)
    """Starting centres that were placed by hand."""
    starters: list[str] = field(default_factory=list)
    """The labels of the objects to start from, such as the first medoids."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """The options that give a model to start from, such as its means."""
    clusters: list[list[str]] = field(default_factory=list)
    """First clusters that were listed."""
    first: str = ""
    """What a rule such as farthest-first goes on from, if the user said: "B", or "B then D"."""
    cut: str = ""
    """Where a question's answer cuts the tree, as it is typed."""
    further: tuple[str, ...] = ()
    """What a question compares besides the two that the form has controls for."""
    measure_is_automatic: bool = False
    """Did the tutor choose the measure, to suit this data? Then it does not carry over."""

    @classmethod
    def fitting(cls, data: Table | Distances) -> "Settings":
        """The first settings for this data. Distances made from a table keep their measure."""
        if isinstance(data, Table):
            return cls().carried_to(DataSheet.of(data))
        if data.space.measured is None:
            return cls()
        space, scaled = data.space, data.space.measured.standardize
        power = {P.name: space.p} if space.measure.takes_p else {}
        return cls(chosen={MEASURE.name: space.measure.name, STANDARDIZE.name: scaled, **power})

    def carried_to(self, sheet: DataSheet) -> "Settings":
        """As many of the settings as can carry over to new data."""
        methods = (self.method, *METHODS.values())
        # A setting that is suggested from the data, such as eps, does not suit other data.
        suggested: set[str] = set()
        for method in methods:
            suggested |= {name for name, control in controls_of(method).items() if control.suggest}
        chosen = {name: value for name, value in self._by_user().items() if name not in suggested}
        in_use = chosen.get(MEASURE.name)
        measure = sheet.measure_near(in_use)
        if measure is not None:
            chosen[MEASURE.name] = measure.name
        needs_matrix = not sheet.is_table or isinstance(measure, CodedMeasure)
        method = next(method for method in methods if method.takes_matrix or not needs_matrix)
        return Settings(method, chosen, measure_is_automatic=chosen.get(MEASURE.name) != in_use)

    def kept_for(self, sheet: DataSheet, before: DataSheet) -> "Settings":
        """For data that was corrected, or read in another way: all that the user set stays.

        Only the usual measure gives way, to one that takes words or gaps.
        """
        kept, by_user = self.carried_to(sheet), self._by_user()
        if by_user.get(MEASURE.name) == EUCLIDEAN.name:
            del by_user[MEASURE.name]
        is_automatic = kept.measure_is_automatic and MEASURE.name not in by_user
        has_same_names = (sheet.objects, sheet.variables) == (before.objects, before.variables)
        return replace(
            self if has_same_names else kept,  # A start names objects, or gives their variables.
            method=kept.method,
            chosen={**kept.chosen, **by_user},
            ties={},
            cut=self.cut,
            measure_is_automatic=is_automatic,
        )

    def _by_user(self) -> dict[str, Any]:
        chosen = dict(self.chosen)
        if self.measure_is_automatic:
            del chosen[MEASURE.name]
        return chosen

    def changed(self, name: str, value: Any, centres: Floats) -> "Settings":
        """With one setting changed. `centres` are those on show, in case they are to be placed."""
        if name == METHOD:
            return replace(self, method=METHODS[value], ties={})
        centre_option = self.method.centres
        if centre_option and (name, value) == (centre_option.option.name, centre_option.choice):
            return self.placed(centres)
        changes_centre_count = any(
            method.centres and method.centres.count.name == name for method in METHODS.values()
        )
        kept = replace(self, centres=[], clusters=[]) if changes_centre_count else self
        if name == MEASURE.name and value != self.chosen.get(name):
            kept = replace(kept, measure_is_automatic=False)
        if centre_option and name in (centre_option.option.name, centre_option.count.name):
            kept = replace(kept, first=self.first.split(THEN)[0])  # Later draws may no longer fit.
        if name == K.name and value != self.chosen.get(name):
            kept = replace(kept, parameters={})
        starters = [] if name == K.name else self.starters
        return replace(kept, chosen={**self.chosen, name: value}, ties={}, starters=starters)

    def placed(self, centres: Floats) -> "Settings":
        """With these starting centres, if the method has any."""
        centre_option = self.method.centres
        if centre_option is None:
            return self
        chosen = {**self.chosen, centre_option.option.name: centre_option.choice}
        cleared = replace(self, ties={}, starters=[], clusters=[], first="")
        return replace(cleared, chosen=chosen, centres=literal(centres))

    def shown(self, sheet: DataSheet) -> dict[str, Any]:
        """The value of each control that applies to this data and to the other settings."""
        values, centre_option = {}, self.method.centres
        for name, control in controls_of(self.method).items():
            value = self.chosen.get(name, control.default)
            is_not_offered = control.kind == "choice" and value not in control.choices
            lacks_centres = centre_option and value == centre_option.choice and not self.centres
            if sheet.is_table or not control.needs_table:
                values[name] = control.default if is_not_offered or lacks_centres else value
        for option in self.method.options:
            if option.needs and values.get(option.needs[0]) not in option.needs[1]:
                values.pop(option.name, None)
        if _takes_words(values):
            values.pop(STANDARDIZE.name, None)
        for name, control in controls_of(self.method).items():
            if control.suggest and values[name] is None:
                try:
                    data = sheet.data(_takes_words(values))
                    values[name] = control.suggest(data, self._options(sheet, values))
                except TutorError:  # The run fails for the same cause, and says so.
                    values[name] = 1
        return values

    def _is_placed(self, option: Option, shown: Mapping[str, Any]) -> bool:
        centre_option = self.method.centres
        return bool(
            centre_option
            and option is centre_option.option
            and shown.get(option.name) == centre_option.choice
        )

    def _named_start(self, option: Option, sheet: DataSheet, shown: Mapping[str, Any]) -> Any:
        """A start that is given by labels: first clusters, or "farthest from B". Else None.

        Until the user lists the clusters, the objects are cut into k lists in the order of the
        rows.
        """
        centre_option = self.method.centres
        if not centre_option or option is not centre_option.option:
            return None
        if shown[option.name] == centre_option.listed:
            lists = np.array_split(
                np.array(sheet.objects, dtype=object), shown[centre_option.count.name]
            )
            return self.clusters or [members.tolist() for members in lists]
        if shown[option.name] in centre_option.from_one and self.first:
            return f"{shown[option.name]} from {self.first}"
        return None

    def starting_centres(self, sheet: DataSheet, run: Any) -> Floats:
        """The starting centres, in the data's units.

        `run` is the run that these settings made, or None if it failed.
        """
        centre_option = self.method.centres
        if centre_option and self._is_placed(centre_option.option, self.shown(sheet)):
            return np.array(self.centres, dtype=float)
        if centre_option and isinstance(run, self.method.run_type) and sheet.has_points:
            return centre_option.of_run(run)
        return np.empty((0, len(sheet.variables)))

    def call(self, sheet: DataSheet) -> tuple[Callable[..., Any], dict[str, Any]]:
        """The function that makes the run, and its options."""
        method, shown = self.method, self.shown(sheet)
        compares = shown.get(COMPARE_WITH, NOTHING) != NOTHING
        named = {"method": method.name} if compares and method != FIRST_METHOD else {}
        function = compare if compares else method.function
        return function, named | self._options(sheet, shown)

    def _options(self, sheet: DataSheet, shown: Mapping[str, Any]) -> dict[str, Any]:
        method = self.method
        compares = shown.get(COMPARE_WITH, NOTHING) != NOTHING
        options: dict[str, Any] = {}
        for option in method.options:
            name, control = option.name, option.control
            is_omitted = control and control.omits_default and shown.get(name) == control.default
            if option is method.tie_option and self.ties:
                options[name] = self.ties
            elif option is method.compare_with and compares:
                options[name] = [shown[name], shown[COMPARE_WITH], *self.further]
            elif self._is_placed(option, shown):
                options[name] = self.centres
            elif named := self._named_start(option, sheet, shown):
                options[name] = named
            elif name in self.parameters:
                options[name] = self.parameters[name]
            elif option.takes_labels and self.starters:
                options[name] = self.starters
            elif option is MEASURE and sheet.squared:
                options[name] = SQEUCLIDEAN.name
            elif name in shown and not is_omitted:
                options[name] = shown[name]
        return options

    def record(self, sheet: DataSheet) -> Any:
        """A run, or a comparison of two."""
        if not (sheet.is_table or self.method.takes_matrix):
            raise TutorError(
                f"{capital(self.method.title)} needs variables, and this data is a matrix. "
                "Choose other data, such as Eight points."
            )
        function, options = self.call(sheet)
        if len(sheet.objects) == 1 and not self.parameters.keys() & options.keys():
            raise TutorError("There is only one object. Add more, to have something to cluster.")
        return function(sheet.data(_takes_words(options)), **options)

    def code(self, sheet: DataSheet) -> str:
        if sheet.code:
            return self._line(sheet, sheet.code)
        data, reading = sheet.as_call(_takes_words(self.shown(sheet)))
        return self._line(sheet, repr(data), **reading)

    def abridged_code(self, sheet: DataSheet) -> str:
        return self._line(sheet, f"‹the data of {len(sheet.labels):,} objects›")

    def _line(self, sheet: DataSheet, data: str, **reading: Any) -> str:
        function, options = self.call(sheet)
        arguments = [data, *(f"{name}={value!r}" for name, value in (options | reading).items())]
        return f"tutor.{function.__name__}({', '.join(arguments)})"

    def other_starts(self, sheet: DataSheet) -> dict[str, "Settings"]:
        """This start and those that the method offers, best first, each named with its score."""
        restarts = self.method.restarts
        if restarts is None:
            return {}
        tried: dict[str, Settings] = {}
        others = (
            replace(self, chosen={**self.chosen, **other}, ties={}) for other in restarts.settings
        )
        for settings in (self, *others):
            tried.setdefault(restarts.start_name(settings.shown(sheet)), settings)
        runs = {name: settings.record(sheet) for name, settings in tried.items()}
        scores = {name: restarts.score(run) for name, run in runs.items()}
        return {
            f"{restarts.score_name(runs[name])} {number(scores[name])}: {name}": tried[name]
            for name in sorted(tried, key=lambda name: scores[name])
        }
