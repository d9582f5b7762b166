"""The engine beside SciPy and scikit-learn, and how it grows on hard input."""

import subprocess
import sys
import tracemalloc

import numpy as np
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits
from timing import Result, side_by_side

import tutor
from tutor.engine.linkages import LINKAGES


def points(n, variables=10):
    return np.random.default_rng(0).normal(size=(n, variables))


def hierarchical():
    data = points(2000)
    for name in LINKAGES:
        if name != "pairwise_median":
            times = side_by_side(
                lambda m=name: tutor.hierarchical(data, m), lambda m=name: linkage(data, m)
            )
            yield Result(
                f"Record 2,000 × 10, {name}", "SciPy", *times, most=8 if name == "single" else 5
            )


def kmeans():
    data = points(10_000)
    theirs = KMeans(8, init=data[:8], n_init=1, tol=0, max_iter=10_000, algorithm="lloyd")
    with threadpool_limits(1):
        times = side_by_side(lambda: tutor.kmeans(data, 8, "first"), lambda: theirs.fit(data))
    assert len(tutor.kmeans(data, 8, "first")) // 2 == theirs.n_iter_
    yield Result("Record k-means, 10,000 × 10, k = 8", "scikit-learn, one thread", *times, most=8)


def memory():
    def peak(n, name):
        data = points(n)
        tracemalloc.start()
        tutor.hierarchical(data, name)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most / 1e6

    worst = max(peak(2000, name) for name in LINKAGES)
    yield Result(
        "Peak memory, 2,000 objects, worst linkage", "the square matrix", worst, 32, 5, "MB"
    )
    yield Result(
        "Peak memory, 4,000 objects",
        "2,000 objects",
        peak(4000, "ward"),
        peak(2000, "ward"),
        4.2,
        "MB",
    )


HARD = {
    "random": points,
    "all distances equal": lambda n: 0.1 * (1 - np.eye(n)),
    "a chain": lambda n: np.cumsum(1 + np.arange(n) / n),
    "many duplicates": lambda n: points(n, 2).round(),
}


def growth():
    """Twice the objects should take about 4 times as long; a cubic method takes 8."""
    for what, make in HARD.items():
        small, large = (tutor.distances(make(n)) for n in (1000, 2000))
        results = {
            name: side_by_side(
                lambda m=name, d=large: tutor.hierarchical(d, m),
                lambda m=name, d=small: tutor.hierarchical(d, m),
                3,
            )
            for name in LINKAGES
        }
        medians = results.pop("pairwise_median")
        worst = max(results.values(), key=lambda times: times[0] / times[1])
        yield Result(f"2,000 objects, {what}, worst other linkage", "1,000 objects", *worst, 5.5)
        yield Result(f"2,000 objects, {what}, pairwise_median", "1,000 objects", *medians, 5.5)


def opening():
    run = tutor.hierarchical(points(5000), "average")
    first, last = side_by_side(lambda: run[1].explain(), lambda: run[4990].explain(), 3)
    yield Result("Explain merge 1 of 5,000 objects", "merge 4,990", first, last, None)


def importing():
    def fresh(module):
        return lambda: subprocess.run([sys.executable, "-c", f"import {module}"], check=True)

    yield Result(
        "import tutor", "import pandas", *side_by_side(fresh("tutor"), fresh("pandas"), 9), 1.5
    )
