"""Which two runs are compared, and what to call them."""

from dataclasses import replace

from gatviz.config import SETTINGS, counterpart, differences, gat_and_cgat, spell
from gatviz.draw.blocks import Block, Button, Choice, Menu
from gatviz.draw.words import name_config, run_name
from gatviz.errors import InputError
from gatviz.jobs import datasets, store
from gatviz.jobs.work import Request
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.screens.query import spell_versus
from gatviz.screens.state import State

SET_UPS = {"C-GAT against GAT, on the clean graph": 0, "C-GAT against GAT, with false links": 1}
MAX_LISTED = 200


def versus_of(state: State) -> Request:
    """By default the other kind of model, and GAT for a user's own."""
    if state.versus:
        return state.versus
    config = state.run.config
    is_recorded = datasets.graph_alone(state.run.data) != state.run.data
    return state.variant(gat_and_cgat(config)[0] if is_recorded else counterpart(config))


def other_run(context: Context) -> Run | None:
    """None if it has yet to be trained. Raises InputError if it cannot be trained or compared."""
    versus = versus_of(context.state)
    other = context.runs.run(versus)
    is_comparable = other.graph.ids == context.graph.ids if other else _is_here(context, versus)
    if not is_comparable:
        raise InputError("The two runs are on different graphs. Choose another to compare with.")
    if other is None and versus.stopped:
        raise InputError("The stopped run to compare with has been removed.")
    if other is None and not context.graph.classes:
        raise InputError("The graph has no classes, so gatviz can train no run to compare with.")
    return other


def _is_here(context: Context, request: Request) -> bool:
    return request.data == context.state.variant(request.config).data


def names_of(run: Run, other: Run) -> tuple[str, str]:
    """By model, or where that is the same, by the first setting that is not."""
    name = run_name(run)
    if name != run_name(other):
        return name, run_name(other)
    if run.config and other.config and (settings := differences(run.config, other.config)):
        label = SETTINGS[settings[0]].label.lower()
        first, second = (spell(getattr(each.config, settings[0])) for each in (run, other))
        return f"{name}, {label} {first}", f"{name}, {label} {second}"
    return f"{name}, on show", f"{name}, compared"


def run_controls(context: Context) -> list[Block]:
    state, versus = context.state, versus_of(context.state)
    stored = [context.state.variant(config) for config in store.configs_for(context.graph)]
    stored = sorted(set(stored) - {state.run}, key=_title)[:MAX_LISTED]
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
    if datasets.graph_alone(request.data) != request.data:
        return f"Your model on {datasets.title_of(request.data)}"
    return name_config(request.config) + (", stopped" if request.stopped else "")
