"""Cluster Tutor: learn and teach cluster analysis by hand, one step at a time."""

from tutor import datasets
from tutor.api.comparison import compare
from tutor.api.data import Distances, Table, distances, read
from tutor.api.difference import why_different
from tutor.api.hierarchy import hierarchical
from tutor.api.means import kmeans
from tutor.errors import TutorError
from tutor.workbench import explore

__all__ = [
    "Distances",
    "Table",
    "TutorError",
    "compare",
    "datasets",
    "distances",
    "explore",
    "hierarchical",
    "kmeans",
    "read",
    "why_different",
]
