"""The workbench's ipywidgets controls. They are made once, and only their values change."""

from typing import Any

import ipywidgets as w

from tutor import limits
from tutor.datasets.shapes import SHAPES
from tutor.engine.linkages import LINKAGES
from tutor.engine.measures import MEASURES
from tutor.workbench.settings import STARTS_TRIED, Settings
from tutor.workbench.sheet import Sheet

DATA_SETS = {
    "Five objects": "five_objects",
    "Three objects": "three_objects",
    "Italian cities": "italian_cities",
    "Eleven languages": "eleven_languages",
    "Eight points": "eight_points",
    "Safety departments": "safety_departments",
    "US arrests": "us_arrests",
    "Iris": "iris",
} | {f"Shape: {name.replace('_', ' ')}": name for name in SHAPES}
OWN = ""


def _fitted(kind: Any, description: str, width: str = "auto", **options: Any) -> Any:
    style = (
        {}
        if kind in (w.Button, w.ToggleButton, w.FileUpload)
        else {"style": {"description_width": "initial"}}
    )
    return kind(
        description=description,
        layout={"width": width, "margin": "2px 12px 2px 0"},
        **style,
        **options,
    )


def _choice(description: str, options: Any) -> Any:
    return _fitted(w.Dropdown, description, options=options)


def row(*children: Any) -> Any:
    return w.Box(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def display(widget: Any, shown: object) -> None:
    widget.layout.display = None if shown else "none"


class Controls:
    def __init__(self) -> None:
        self.data = _choice("Data", [*DATA_SETS.items(), ("Your data", OWN)])
        self.upload = _fitted(w.FileUpload, "Upload", accept=".csv,.tsv,.txt,.xlsx")
        self.paste = _fitted(w.ToggleButton, "Paste")
        self.undo = _fitted(w.Button, "Undo")
        self.text = _fitted(w.Textarea, "Table or matrix", "70%", rows=6)
        self.use_text = _fitted(w.Button, "Use this")
        self.across, self.up = _choice("Across", []), _choice("Up", [])
        self.try_starts = _fitted(w.Button, "Compare starts")
        self.starts = _fitted(w.Select, "Starts", rows=STARTS_TRIED + 1)
        self.settings = {
            "algorithm": _choice(
                "Algorithm", [("hierarchical", "hierarchical"), ("k-means", "kmeans")]
            ),
            "linkage": _choice("Linkage", LINKAGES),
            "beside": _choice("Compare with", [("nothing", ""), *zip(LINKAGES, LINKAGES)]),
            "measure": _choice("Measure", list(MEASURES)),
            "p": _fitted(w.FloatText, "p", "80px", step=0.5),
            "k": _fitted(w.BoundedIntText, "k", "80px", min=1, max=limits.CLUSTERS),
            "start": _choice("Start", ["k-means++", "random", "first", "placed"]),
            "seed": _fitted(w.BoundedIntText, "Seed", "110px", min=0, max=10**6),
            "update": _choice("Update", ["batch", "online"]),
            "standardize": _fitted(w.Checkbox, "Standardize", indent=False),
        }
        self.pasting = row(self.text, self.use_text)
        display(self.pasting, False)
        self.paste.observe(lambda change: display(self.pasting, change["new"]), "value")
        self.rows = [
            row(self.data, self.upload, self.paste, self.undo),
            self.pasting,
            row(*self.settings.values(), self.try_starts),
        ]

    def show(self, settings: Settings, sheet: Sheet) -> None:
        """Set each control to its setting, and hide those that do not apply."""
        tree = settings.algorithm == "hierarchical"
        applies = {
            "algorithm": True,
            "linkage": tree,
            "beside": tree,
            "measure": tree and sheet.is_table,
            "p": tree and sheet.is_table and settings.measure == "minkowski",
            "seed": not tree and settings.start in ("k-means++", "random"),
            "standardize": sheet.is_table,
        }
        for name, control in self.settings.items():
            control.value = getattr(settings, name)
            display(control, applies.get(name, not tree))
        display(self.try_starts, not tree)
        for control in (self.across, self.up):
            display(control, len(sheet.variables) > 2)

    def uploaded(self) -> bytes | None:
        """ipywidgets 7 holds the files in a dict, and 8 in a tuple."""
        files = self.upload.value
        contents = [
            file["content"] for file in (files.values() if isinstance(files, dict) else files)
        ]
        return bytes(contents[-1]) if contents else None
