"""ipywidgets hosts, for whatever needs Python to answer."""
