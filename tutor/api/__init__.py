"""The objects that users hold: thin facades that add pandas labels, words and pictures.

matplotlib and ipywidgets are imported only when something is drawn.
"""
