"""The networks that Oversmoothing shows side by side. Each side is called a lane."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis.depth import NO_LINKS, RIVALS, depth_models
from gatviz.analysis.edits import Edits
from gatviz.analysis.studies import control_of
from gatviz.config import Config
from gatviz.data import portion
from gatviz.draw import graphs, networks
from gatviz.draw.blocks import Slider
from gatviz.presets import SHALLOW_LAYERS
from gatviz.runs.abilities import Ability
from gatviz.runs.names import name_of
from gatviz.screens.context import Context
from gatviz.state.state import State
from gatviz.store import datasets
from gatviz.store.cache import NotReadyError, Result
from gatviz.store.work import Request

UNTRAINED_LAYERS, TRAINED_LAYERS = 64, 32
UNTRAINED_INITS = {"orthogonal": "orthogonal", "untrained": "glorot"}  # by `network=`
SECONDS_A_LAYER = 0.12


class Lane(NamedTuple):
    title: str
    request: Request
    is_control: bool = False  # whether it is the first lane's network without links


def network_of(state: State) -> str:
    """Return which network to show. By default, a deep or uploaded run is shown itself."""
    is_brought = datasets.uploaded_run(state.run.data) is not None
    is_own = is_brought or state.run.config.layers > SHALLOW_LAYERS
    return state.network or ("own" if is_own else "orthogonal")


def pair_of(state: State) -> dict[str, Config]:
    """Return the configs of GAT and of its control or a remedy, based on the run on screen."""
    settings: dict[str, Any] = {"layers": TRAINED_LAYERS, "seed": state.run.config.seed}
    if init := UNTRAINED_INITS.get(network_of(state)):
        settings |= {"layers": UNTRAINED_LAYERS, "epochs": 0, "init": init}
    models = depth_models(state.presets, state.run.config, **settings)
    return {name: models[name] for name in ("GAT", RIVALS[state.cure])}


def shows_own(context: Context) -> bool:
    """Return whether to show the run itself. That is the only choice on a graph with no classes."""
    return network_of(context.state) == "own" or not context.graph.classes


def is_untrained(context: Context) -> bool:
    """Return whether the networks are untrained. Those are built on demand and never stored."""
    return not shows_own(context) and network_of(context.state) in UNTRAINED_INITS


def own_control(context: Context) -> Request | None:
    """Return the run on show without links, if training its settings gives a fair control."""
    run = context.trained
    is_as_trained = run.can(Ability.TRAIN_AGAIN) and not (run.stopped or run.header.is_edited)
    if is_as_trained and run.network_config.links:
        return context.state.variant(control_of(run.network_config))
    return None


def lanes_of(context: Context) -> list[Lane]:
    state = context.state
    if not shows_own(context):
        gat, rival = (Lane(name, state.variant(x)) for name, x in pair_of(state).items())
        return [gat, rival._replace(is_control=state.cure == NO_LINKS)]
    lanes = [Lane(str(name_of(context.trained)), state.run)]
    if (control := own_control(context)) and context.runs.path(control):
        lanes.append(Lane("The same network without links", control, is_control=True))
    return lanes


def ask(context: Context, lane: Lane, question: Callable[..., Result], *arguments: Any) -> Result:
    """Return question(the lane's run, *arguments), which another process works out."""
    if not is_untrained(context):
        return context.runs.ask(lane.request, Edits(), question, *arguments)
    start = portion.start_for(context.graph, node_of(context))
    data, config = lane.request.data, lane.request.config
    return context.runs.ask_untrained(data, config, start, question, *arguments)


def ask_each(
    context: Context, lanes: Sequence[Lane], question: Callable[..., Result]
) -> list[Result]:
    """Return each lane's answer. All are asked before any is awaited, to keep the helper busy."""
    for lane in lanes:
        with suppress(NotReadyError):
            ask(context, lane, question)
    return [ask(context, lane, question) for lane in lanes]


def node_of(context: Context) -> int:
    return next(iter(context.chosen_nodes), portion.typical_node(context.graph))


def rows_of(context: Context) -> np.ndarray:
    """Return the rows of the nodes that the networks run on."""
    graph = context.graph
    if is_untrained(context):
        return portion.portion_rows(graph, portion.start_for(graph, node_of(context)))
    return np.arange(graph.num_nodes)


def drawn_rows(context: Context) -> np.ndarray:
    """Return those of `rows_of` that the browser gets. The chosen node is always among them."""
    graph, rows = context.graph, rows_of(context)
    if len(rows) < graph.num_nodes:
        return rows
    return np.union1d(graphs.sample_nodes(graph, networks.MAX_NODES), node_of(context))


def depth_on_show(context: Context, last: int) -> int:
    depth = context.state.depth
    return depth if depth and depth <= last else _usual_depth(context, last)


def layer_slider(context: Context, last: int) -> Slider:
    stops = {str(layer): str(layer) for layer in range(1, last + 1)}
    return Slider("Layer", "depth", stops, str(_usual_depth(context, last)), "", SECONDS_A_LAYER)


def _usual_depth(context: Context, last: int) -> int:
    """Return the default layer: the last, or 1 for the opening picture, which waits for Play."""
    return 1 if is_untrained(context) and network_of(context.state) == "orthogonal" else last
