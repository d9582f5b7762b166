"""The what-if workbench. It imports ipywidgets only when `explore` is called."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tutor.workbench.widget import Workbench


def explore(data: Any = None, **reading: Any) -> "Workbench":
    """A workbench for changing the data and the settings, and seeing the run change.

    Its `run` is the current run, and its `code` the line that makes it.
    """
    from tutor.workbench.widget import Workbench

    return Workbench(data, **reading)
