"""Every screen, by the name of its view."""

from gatviz.screens import (
    ablation,
    arithmetic,
    cost_of_depth,
    data,
    diffusion,
    explore,
    faithfulness,
    heads,
    home,
    kept,
    margins,
    models,
    oversmoothing,
    playground,
    training,
    two_runs,
)
from gatviz.screens.screen import Screen
from gatviz.state.views import VIEWS

SCREENS: dict[str, Screen] = {
    screen.view: screen
    for screen in (
        home.SCREEN,
        training.SCREEN,
        explore.SCREEN,
        arithmetic.SCREEN,
        heads.SCREEN,
        faithfulness.SCREEN,
        kept.SCREEN,
        margins.SCREEN,
        oversmoothing.SCREEN,
        diffusion.SCREEN,
        cost_of_depth.SCREEN,
        two_runs.SCREEN,
        models.SCREEN,
        ablation.SCREEN,
        playground.SCREEN,
        data.SCREEN,
    )
}


def screens_on(page: str) -> list[Screen]:
    return [SCREENS[view] for view in VIEWS[page]]
