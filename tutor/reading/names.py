"""Names for objects and variables: always text, never blank, never the same twice."""

from collections.abc import Sequence

from tutor.errors import TutorError
from tutor.reading.cells import quote, show, to_cell


def name_of(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(filter(None, map(name_of, value)))
    return show(to_cell(value))


def distinct(names: Sequence[str], what: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names with repeats numbered, and a note if there were any."""
    taken = set(names)
    if len(taken) == len(names):
        return tuple(names), ()
    result, last = [], dict[str, int]()
    for name in names:
        count = last.get(name, 0) + 1
        while count > 1 and f"{name}#{count}" in taken:
            count += 1
        last[name] = count
        result.append(name if count == 1 else f"{name}#{count}")
        taken.add(result[-1])
    old, new = next((old, new) for old, new in zip(names, result) if old != new)
    return tuple(result), (
        f"Repeated {what} were numbered: the second {quote(old)} is {quote(new)}.",
    )


def object_labels(
    names: Sequence[str] | None, count: int
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A label for each of `count` objects, and notes on any that had to be made up."""
    if names is None:
        return tuple(map(str, range(1, count + 1))), ()
    if len(names) != count:
        raise TutorError(
            f"There are {count} objects but {len(names)} labels. Pass labels= with one name for "
            "each object, in order, or labels=False to number them."
        )
    labels, notes = distinct([name or str(i) for i, name in enumerate(names, 1)], "labels")
    if "" in names:
        notes += ("Objects without a label were given their number.",)
    return labels, notes
