"""Every screen, in the order of its page's tabs."""

from gatviz.screens import (
    arithmetic,
    cost_of_depth,
    data,
    diffusion,
    explore,
    heads,
    home,
    kept,
    ladder,
    layers,
    margins,
    models,
    trust,
    two_runs,
)
from gatviz.screens.screen import Screen

PAGES = {
    "home": "Home",
    "attention": "Attention",
    "top-k": "Top-K",
    "depth": "Depth",
    "compare": "Compare",
    "data": "Data",
}

SCREENS: dict[str, Screen] = {
    screen.name: screen
    for screen in (
        home.SCREEN,
        explore.SCREEN,
        arithmetic.SCREEN,
        heads.SCREEN,
        trust.SCREEN,
        kept.SCREEN,
        margins.SCREEN,
        layers.SCREEN,
        diffusion.SCREEN,
        cost_of_depth.SCREEN,
        two_runs.SCREEN,
        models.SCREEN,
        ladder.SCREEN,
        data.SCREEN,
    )
}


def screens_on(page: str) -> list[Screen]:
    return [screen for screen in SCREENS.values() if screen.page == page]
