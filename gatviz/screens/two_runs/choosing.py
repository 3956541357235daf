"""Which two runs are compared, and what to call them."""

from dataclasses import replace

from gatviz.config import SETTINGS, counterpart, differences, gat_and_cgat, spell
from gatviz.draw.blocks import Block, Button, Choice, Menu
from gatviz.draw.words import name_config, run_name
from gatviz.jobs import store
from gatviz.jobs.work import Request
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.screens.query import spell_versus
from gatviz.screens.state import State

SET_UPS = {"C-GAT against GAT, on the clean graph": 0, "C-GAT against GAT, with false links": 1}
MAX_LISTED = 200


def versus_of(state: State) -> Request:
    """By default the other kind of model, and GAT for a user's own."""
    config = state.run.config
    is_recorded = state.variant(config).data != state.run.data
    return state.versus or state.variant(
        gat_and_cgat(config)[0] if is_recorded else counterpart(config)
    )


def names_of(run: Run, other: Run) -> tuple[str, str]:
    """By model, or where that is the same, by the first setting that is not."""
    names = run_name(run), run_name(other)
    if names[0] != names[1]:
        return names
    for name in differences(run.recipe, other.recipe) if run.config and other.config else ():
        first, second = (
            f"{SETTINGS[name].label.lower()} {spell(getattr(x.recipe, name))}" for x in (run, other)
        )
        return f"{names[0]}, {first}", f"{names[1]}, {second}"
    return f"{names[0]}, on show", f"{names[1]}, compared"


def run_controls(context: Context) -> list[Block]:
    state, versus = context.state, versus_of(context.state)
    stored = [context.state.variant(config) for config in store.configs_for(context.graph)]
    stored = sorted(stored, key=_title)[:MAX_LISTED]
    options = {spell_versus(each, state.run): _title(each) for each in (versus, *stored)}
    about = "Any stored run on this graph will do."
    choice = Choice("Compare with", "versus", options, next(iter(options)), about, is_menu=True)
    if context.trained.config is None:
        return [choice]
    swap = Button(
        "Swap", [context.change(run=versus, versus=state.run)], "Put the other run on show."
    )
    buttons = []
    for label, noise in SET_UPS.items():
        cgat = context.state.variant(gat_and_cgat(replace(state.run.config, noise=noise))[1])
        buttons.append(Button(label, [context.change(run=cgat, versus=None)]))
    return [choice, swap, Menu("Set up", buttons)]


def _title(request: Request) -> str:
    return name_config(request.config) + (", stopped" if request.stopped else "")
