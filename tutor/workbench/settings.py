"""The workbench's settings, and the run and the line of code that they make."""

from dataclasses import dataclass, field, replace
from typing import Any

from tutor.api.comparison import Comparison, compare
from tutor.api.data import Distances, Table
from tutor.api.hierarchy import HierarchicalRun, hierarchical
from tutor.api.means import KMeansRun, kmeans
from tutor.workbench.sheet import Sheet

AnyRun = HierarchicalRun | KMeansRun | Comparison
STARTS_TRIED = 10


@dataclass(frozen=True)
class Settings:
    algorithm: str = "hierarchical"
    linkage: str = "single"
    beside: str = ""
    """A second linkage to compare with."""
    measure: str = "euclidean"
    p: float = 3
    standardize: bool = False
    ties: dict[int, list[str]] = field(default_factory=dict)
    k: int = 2
    start: str = "k-means++"
    """A way of starting, or "placed" for the `centres`."""
    centres: list[list[float]] = field(default_factory=list)
    seed: int = 0
    update: str = "batch"

    @classmethod
    def fitting(cls, data: Table | Distances) -> "Settings":
        """Distances made from a table bring their measure with them."""
        if isinstance(data, Table) or data._space.variables is None:
            return cls()
        space, scaled = data._space, bool(data._space.variables.standardize)
        return cls(
            measure=space.measure or "",
            p=space.p if space.measure == "minkowski" else 3,
            standardize=scaled,
        )

    def options(self, sheet: Sheet) -> dict[str, Any]:
        """Those that apply to this data and are not the defaults."""
        options: dict[str, Any]
        if self.algorithm == "kmeans":
            options = {"k": self.k, "start": self.centres if self.start == "placed" else self.start}
            options |= {"seed": self.seed} if self.start in ("k-means++", "random") else {}
            options |= {"update": self.update} if self.update != "batch" else {}
        else:
            options = {"linkage": [self.linkage, self.beside] if self.beside else self.linkage}
            options |= {"ties": self.ties} if self.ties else {}
            if sheet.is_table:
                options["measure"] = self.measure
                options |= {"p": self.p} if self.measure == "minkowski" else {}
        return options | ({"standardize": True} if self.standardize and sheet.is_table else {})

    @property
    def _function(self) -> Any:
        return kmeans if self.algorithm == "kmeans" else compare if self.beside else hierarchical

    def record(self, sheet: Sheet) -> AnyRun:
        data, reading = sheet.as_call() if sheet.original is None else (sheet.original, {})
        run: AnyRun = self._function(data, **self.options(sheet), **reading)
        return run

    def code(self, sheet: Sheet) -> str:
        data, reading = (None, {}) if sheet.code else sheet.as_call()
        options = (f"{name}={value!r}" for name, value in (self.options(sheet) | reading).items())
        return f"tutor.{self._function.__name__}({sheet.code or repr(data)}, {', '.join(options)})"

    def other_starts(self, sheet: Sheet) -> list[tuple[float, "Settings"]]:
        """This start and some random ones, each with its final SSE, best first."""
        tried = [self, *(replace(self, start="random", seed=seed) for seed in range(STARTS_TRIED))]
        ends = []
        for i, settings in enumerate(tried):
            run = settings.record(sheet)
            if isinstance(run, KMeansRun) and settings not in tried[:i]:
                ends.append((run[-1].sse or 0, settings))
        return sorted(ends, key=lambda end: end[0])
