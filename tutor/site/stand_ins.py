"""An IPython extension for the kernels that build the site: what to show in a widget's place."""

from typing import Any

from tutor.exports import pages

NEEDS_PYTHON = "application/vnd.cluster-tutor.needs-python"
"""Marks an output for the page to follow with a pointer to the notebook."""


def _player(player: Any) -> dict[str, str]:
    return {"text/html": pages.notebook_output(player.story)}


def _workbench(workbench: Any) -> dict[str, str]:
    picture = pages.image(workbench.run.figure().png(), "The last step of the workbench's run.")
    return {"text/html": picture, NEEDS_PYTHON: "This is only a picture: the workbench"}


def load_ipython_extension(shell: Any) -> None:
    """The classes go by name, so that a lesson with no widget does not import ipywidgets."""
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("tutor.widgets.player", "Player", _player)
    formatter.for_type_by_name("tutor.workbench.widget", "Workbench", _workbench)
