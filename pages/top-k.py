"""Which neighbours a node keeps, and why."""

from functools import partial

from gatviz.ui.shell import show_page
from gatviz.ui.views import top_k
from gatviz.ui.views.frame import tabbed

VIEWS = {
    "Kept": top_k.kept,
    "Every K": top_k.every_k,
    "Margins": top_k.margins,
    "Ranking": top_k.ranking,
}

show_page(partial(tabbed, VIEWS))
