"""Runs on the same objects, side by side."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from tutor.api.data import contents
from tutor.api.explanation import Explanation
from tutor.api.hierarchy import HierarchicalRun
from tutor.api.means import KMeansRun
from tutor.api.shown import Shown
from tutor.errors import TutorError
from tutor.model.labels import whole
from tutor.model.means import iterated
from tutor.model.space import Space, measured
from tutor.model.tree import grown
from tutor.narration import partings
from tutor.scene.comparison import ComparisonStory

MOST_RUNS = 4
TREE_OPTIONS = ("linkage", "measure", "p", "ties")
MEANS_OPTIONS = ("k", "start", "update", "seed")
AnyRun = HierarchicalRun | KMeansRun


class Comparison(Shown):
    _story: ComparisonStory

    def __init__(self, runs: Sequence[AnyRun]) -> None:
        trees = [run._tree for run in runs if isinstance(run, HierarchicalRun)]
        means = [run._means for run in runs if isinstance(run, KMeansRun)]
        if trees and means:
            raise TutorError(
                "A hierarchical run and a k-means run have no timeline in common. Compare their "
                "results: run.profile(k=3).crosstab(km.profile())."
            )
        self._models = trees or means
        if len({model.labels for model in self._models}) > 1:
            raise TutorError(
                "The runs must be on the same objects, in the same order. Give them the same data."
            )
        self.runs = tuple(runs)
        self.titles = tuple(partings.tree_titles(trees) if trees else partings.means_titles(means))

    def _make_story(self) -> ComparisonStory:
        return ComparisonStory(self._models, self.titles)

    def __len__(self) -> int:
        return self._story.steps

    @property
    def parting(self) -> int | None:
        """The step at which the runs first part, if they do."""
        return self._story.parting.step

    def explain(self, step: int | None = None) -> Explanation:
        """Where the runs first part, and why; or one step of each."""
        story = self._story
        return Explanation.of(
            story.parting.lines if step is None else story.explain(self._step(step))
        )

    def crosstab(self, k: int | None = None, runs: tuple[int, int] = (0, 1)) -> pd.DataFrame:
        """How many objects each cluster of one run shares with each of another. Trees need `k`."""
        if np.shape(runs) != (2,):
            raise TutorError(
                f"runs cannot be {runs!r}. Give the places of two runs, such as (0, 1)."
            )
        sides = []
        for place in runs:
            run = self.runs[whole("A run's place", place, 0, len(self.runs) - 1)]
            if isinstance(run, HierarchicalRun) and k is None:
                raise TutorError(
                    "Say how many clusters to cut the trees into, such as crosstab(k=2)."
                )
            sides.append(run.profile(k) if isinstance(run, HierarchicalRun) else run.profile())
        table = sides[0].crosstab(sides[1])
        return table.rename_axis(index=self.titles[runs[0]], columns=self.titles[runs[1]])

    def __repr__(self) -> str:
        return str(self.explain())


def compare(*data: Any, **options: Any) -> Comparison:
    """Two to four runs on one timeline.

    Give the runs themselves; or data, with the options of `hierarchical` or `kmeans` and a list for
    whichever should differ. Several lists go in step: the first run takes the first of each.
    """
    if (
        len(data) == 1
        and isinstance(data[0], list | tuple)
        and any(isinstance(x, AnyRun) for x in data[0])
    ):
        data = tuple(data[0])
    if data and all(isinstance(run, AnyRun) for run in data) and not options:
        _check_count(len(data))
        return Comparison(data)
    if len(data) != 1 or isinstance(data[0], AnyRun):
        raise TutorError(f"Give compare either runs alone, or one data set and options. {_EXAMPLE}")

    is_means = any(name in options for name in MEANS_OPTIONS)
    own = (*(MEANS_OPTIONS if is_means else TREE_OPTIONS), "standardize")
    if is_means and (strays := [name for name in TREE_OPTIONS if name in options]):
        raise TutorError(
            f"{strays[0]} is not an option of k-means. Leave it out, or leave out "
            f"{', '.join(MEANS_OPTIONS)}."
        )
    found = contents(data[0], **{name: value for name, value in options.items() if name not in own})
    fixed = {name: value for name, value in options.items() if name in own}
    lists = {name: list(value) for name, value in fixed.items() if _varies(name, value, found)}
    if len({len(values) for values in lists.values()}) > 1:
        raise TutorError(
            f"The lists for {' and '.join(lists)} differ in length. Give each an entry "
            "for every run."
        )
    settings = [fixed | dict(zip(lists, values)) for values in zip(*lists.values())]
    _check_count(len(settings) or 1)
    if is_means:
        return Comparison([KMeansRun(iterated(found, **each)) for each in settings])

    @cache
    def space(measure: str | None, standardize: bool, p: float | None) -> Space:
        mixed = "measure" in lists and str(measure).lower() != "minkowski"
        return measured(found, measure, standardize, None if mixed else p)

    trees = [
        grown(
            space(s.get("measure"), s.get("standardize", False), s.get("p")),
            s.get("linkage", "single"),
            s.get("ties"),
        )
        for s in settings
    ]
    return Comparison([HierarchicalRun(tree) for tree in trees])


_EXAMPLE = 'For example: compare(data, linkage=["single", "complete"]).'


def _check_count(runs: int) -> None:
    if not 2 <= runs <= MOST_RUNS:
        raise TutorError(f"A comparison takes 2 to {MOST_RUNS} runs, not {runs}. {_EXAMPLE}")


def _varies(name: str, value: Any, data: Any) -> bool:
    """Is this a list with an entry for each run? One start may be a list too."""
    if name != "start":
        return isinstance(value, list | tuple | range | np.ndarray)
    if not isinstance(value, list | tuple):
        return False

    def is_whole_start(item: Any) -> bool:
        if isinstance(item, str):
            return item not in data.labels
        if isinstance(item, list | tuple) and item and not isinstance(item[0], str | list | tuple):
            source = data.source if isinstance(data, Space) else data
            return source.values.shape[1] == 1 and len(item) > 1
        return not isinstance(item, int | float) and getattr(item, "ndim", 2) > (
            not isinstance(item, pd.Series)
        )

    return any(map(is_whole_start, value))
