"""Two runs on one graph, and the ladder from no attention to C-GAT."""

from functools import partial

from gatviz.ui.shell import show_page
from gatviz.ui.views import compare
from gatviz.ui.views.frame import tabbed

VIEWS = {
    "Side by side": compare.side_by_side,
    "Difference": compare.difference,
    "Errors": compare.errors,
    "Training": compare.training,
    "Ladder": compare.ladder,
}

show_page(partial(tabbed, VIEWS))
