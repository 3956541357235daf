"""Every screen, by the name of its view."""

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
from gatviz.state.views import VIEWS

SCREENS: dict[str, Screen] = {
    screen.view: screen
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
    return [SCREENS[view] for view in VIEWS[page]]
