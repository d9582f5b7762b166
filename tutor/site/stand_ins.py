"""An IPython extension for the kernels that build the site: what to show in a widget's place."""

from typing import Any

from tutor.exports import pages
from tutor.widgets.player import Player
from tutor.workbench.widget import Workbench

NEEDS_PYTHON = "application/vnd.cluster-tutor.needs-python"
"""Marks an output for the page to follow with a pointer to the notebook."""


def _player(player: Player) -> dict[str, str]:
    return {"text/html": pages.notebook_output(player.story)}


def _workbench(workbench: Workbench) -> dict[str, str]:
    picture = pages.image(workbench.run.figure().png(), "The last step of the workbench's run.")
    return {"text/html": picture, NEEDS_PYTHON: "This is only a picture: the workbench"}


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Player, _player)
    formatter.for_type(Workbench, _workbench)
