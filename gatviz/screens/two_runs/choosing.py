"""Which two runs are compared, and what to call them."""

from dataclasses import replace

from gatviz.config import is_constrained
from gatviz.draw.blocks import Block, Button, Choice, Menu
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.state.query import spell_versus
from gatviz.state.state import State
from gatviz.store import datasets, runs
from gatviz.store.work import Request

SET_UPS = {"C-GAT against GAT, on the clean graph": 0, "C-GAT against GAT, with false links": 1}
MAX_LISTED = 200


def versus_of(state: State) -> Request:
    """By default the other kind of model, and GAT for a user's own."""
    if state.versus:
        return state.versus
    if datasets.is_recording(state.run.data):
        return state.variant(state.presets.as_model(state.run.config, "gat"))
    return state.variant(state.presets.counterpart(state.run.config))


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


def run_controls(context: Context) -> list[Block]:
    state, versus = context.state, versus_of(context.state)
    stored = [context.state.variant(config) for config in runs.configs_for(context.graph)]
    stored = sorted(set(stored) - {state.run}, key=_title)[:MAX_LISTED]
    options = {spell_versus(each, state.run): _title(each) for each in (versus, *stored)}
    about = "Any stored run on this graph will do."
    choice = Choice("Compare with", "versus", options, next(iter(options)), about, is_menu=True)
    if context.trained.config is None:
        return [choice]
    swap = Button(
        "Swap", [context.change(run=versus, versus=state.run)], "Put the other run on show."
    )
    config, buttons = state.run.config, []
    constrained = config if is_constrained(config) else state.presets.counterpart(config)
    for label, noise in SET_UPS.items():
        cgat = state.variant(replace(constrained, noise=noise))
        buttons.append(Button(label, [context.change(run=cgat, versus=None)]))
    return [choice, swap, Menu("Set up", buttons)]


def _title(request: Request) -> str:
    return str(datasets.name_of(request))
