"""Finding an object by its label, and the checks that several options share."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tutor.engine.arrays import Ints
from tutor.errors import TutorError


def some(labels: Iterable[str], most: int = 8) -> str:
    """A list of labels for a message, cut short where it is long."""
    names = list(labels)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def position(labels: Sequence[str], label: object) -> int:
    if str(label) not in labels:
        raise TutorError(f"There is no object called {label!r}. The objects are {some(labels)}.")
    return labels.index(str(label))


def whole(name: str, value: object, low: int, high: int, why: str = "") -> int:
    """`value` as a whole number from `low` to `high`."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if low <= number <= high and number.is_integer():
            return int(number)
    raise TutorError(
        f"{name} cannot be {value!r}{why and ': '}{why}. "
        f"Choose a whole number from {low:,} to {high:,}."
    )


class Groups(NamedTuple):
    title: str
    names: list[Any]
    places: Ints
    """Each object's group, as a place in `names`."""


def groups_of(labels: Sequence[str], given: Any) -> Groups:
    """From a group for each label: a dict, a Series, or a list in the objects' order.

    Numbered groups are put in order of number, and named ones in order of appearance.
    """
    title = str(getattr(given, "name", None) or "cluster")
    if isinstance(given, list | tuple | np.ndarray) and len(given) == len(labels):
        given = dict(zip(labels, given))
    if not isinstance(given, Mapping | pd.Series):
        raise TutorError(
            f"Give a cluster for each of the {len(labels)} objects, as run.cut(k=2) does."
        )
    by_label = {str(label): group for label, group in given.items()}
    for unknown in sorted(by_label.keys() - set(labels)):
        position(labels, unknown)
    if missing := [label for label in labels if pd.isna(by_label.get(label))]:
        raise TutorError(f"No cluster is given for {some(missing)}. Give every object one.")
    groups = pd.Series([by_label[label] for label in labels])
    places, names = pd.factorize(groups, sort=pd.api.types.is_numeric_dtype(groups))
    return Groups(title, names.tolist(), places)
