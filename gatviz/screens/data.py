"""The Data page has no picture. Its forms are the app's own, in ui/data.py."""

from gatviz.screens.screen import Screen, Sheet

SCREEN = Screen(
    view="data",
    title="Data",
    question="Which graph would you like to look at?",
    draw=lambda context: Sheet("", None, drawn=" "),
    selects_nodes=False,
)
