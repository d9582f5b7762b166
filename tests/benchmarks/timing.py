"""Measuring two things in turn, so that both meet the same machine."""

import statistics
import time
from typing import NamedTuple


class Result(NamedTuple):
    what: str
    beside: str
    ours: float
    theirs: float
    most: float | None
    """The largest ratio that meets the target, where there is one."""
    unit: str = "ms"

    @property
    def met(self):
        return self.most is None or self.ours / self.theirs <= self.most

    def __str__(self):
        ours, theirs = (
            f"{x:,.{1 if x < 100 else 0}f} {self.unit}" for x in (self.ours, self.theirs)
        )
        target = (
            "none" if self.most is None else f"{self.most:g}" + ("" if self.met else ": missed")
        )
        return (
            f"| {self.what} | {ours} | {self.beside} | {theirs} | "
            f"{self.ours / self.theirs:.2g} | {target} |"
        )


def side_by_side(ours, theirs, repeats=5):
    """Each one's median time in milliseconds, after one run to warm up."""
    times = [], []
    for _ in range(repeats + 1):
        for task, taken in zip((ours, theirs), times):
            began = time.perf_counter()
            task()
            taken.append(1000 * (time.perf_counter() - began))
    return [statistics.median(taken[1:]) for taken in times]
