"""Feature collapse, in three questions."""

from functools import partial

from gatviz.ui.shell import show_page
from gatviz.ui.views import depth
from gatviz.ui.views.frame import tabbed

VIEWS = {
    "Repeated attention": depth.diffusion,
    "Inside the network": depth.inside,
    "Cost of depth": depth.cost,
}

show_page(partial(tabbed, VIEWS))
