"""Who listens to whom."""

from functools import partial

from gatviz.ui.shell import show_page
from gatviz.ui.views import attention, what_if
from gatviz.ui.views.frame import tabbed

VIEWS = {
    "Weights": attention.weights,
    "Arithmetic": attention.arithmetic,
    "Heads": attention.heads,
    "Influence": attention.influence,
    "Seeds": attention.seeds,
    "Replay": attention.replay,
    "Overall": attention.overall,
    "What if": what_if.what_if,
}

show_page(partial(tabbed, VIEWS))
