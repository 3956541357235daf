"""The networks that Oversmoothing shows side by side, and what the browser gets of each."""

from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis import studies
from gatviz.analysis.edits import Edits
from gatviz.analysis.layer_profile import LayerProfile, layer_profile
from gatviz.analysis.similarity import cosines_with
from gatviz.config import Config
from gatviz.data import portion
from gatviz.data.edges import Edges
from gatviz.draw import graphs, networks
from gatviz.draw.blocks import LayersPlayer
from gatviz.draw.parts import Part, digest, part_of
from gatviz.draw.words import percent
from gatviz.presets import SHALLOW_LAYERS
from gatviz.runs.names import name_of
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.state.state import State
from gatviz.store import datasets
from gatviz.store.work import Request

UNTRAINED_LAYERS, TRAINED_LAYERS = 64, 32


class LayerFindings(NamedTuple):
    """Of one network. Only these come back from the process that holds it."""

    profile: LayerProfile
    accuracy: float | None  # on validation, if it is trained
    top_k: int | None
    network: networks.PageNetwork | None  # with the next two, if the page can run it
    parameters: Part | None
    edges: Edges | None


class NetworkLane(NamedTuple):
    title: str
    request: Request
    findings: LayerFindings


def network_of(state: State) -> str:
    """A deep run, or one that the user brought, is what they have come to see."""
    is_brought = datasets.uploaded_run(state.run.data) is not None
    is_own = is_brought or state.run.config.layers > SHALLOW_LAYERS
    return state.network or ("own" if is_own else "untrained")


def pair_of(state: State) -> dict[str, Config]:
    """GAT and the chosen remedy, with what a study takes over from the run on show."""
    settings = {"layers": TRAINED_LAYERS, "seed": state.run.config.seed}
    if network_of(state) == "untrained":
        settings |= {"layers": UNTRAINED_LAYERS, "epochs": 0}
    models = studies.depth_models(state.presets, state.run.config, **settings)
    return {name: models[name] for name in ("GAT", studies.CURES[state.cure].model)}


def shows_own(context: Context) -> bool:
    """Without classes, gatviz's own network cannot be built."""
    return network_of(context.state) == "own" or not context.graph.classes


def lanes_of(context: Context) -> list[NetworkLane]:
    if shows_own(context):
        requests = {str(name_of(context.trained)): context.state.run}
    else:
        requests = {name: context.state.variant(x) for name, x in pair_of(context.state).items()}
    return [NetworkLane(title, x, _ask(context, x, _findings)) for title, x in requests.items()]


def node_of(context: Context) -> int:
    return next(iter(context.chosen_nodes), portion.typical_node(context.graph))


def rows_of(context: Context) -> np.ndarray:
    """Of the nodes that the networks run on."""
    graph = context.graph
    if _is_untrained(context):
        return portion.portion_rows(graph, portion.start_for(graph, node_of(context)))
    return np.arange(graph.num_nodes)


def cosines_of(context: Context, lane: NetworkLane) -> np.ndarray:
    """[hidden layers, rows]"""
    place = int(np.searchsorted(rows_of(context), node_of(context)))
    return np.asarray(_ask(context, lane.request, cosines_with, place))


def player(context: Context, lanes: list[NetworkLane], depth: str) -> LayersPlayer:
    graph, rows, node = context.graph, rows_of(context), node_of(context)
    drawn = np.union1d(graphs.sample_nodes(graph, networks.MAX_NODES), node)
    drawn = drawn if len(rows) == graph.num_nodes else rows
    described = [_described(context, lane, np.searchsorted(rows, drawn)) for lane in lanes]
    is_in_page = any(lane.findings.network for lane in lanes)
    parts = {
        "graph": graphs.graph_part(graph, drawn),
        "components": part_of(component=portion.components(graph)[drawn]),
        "features": networks.features_part(graph, drawn) if is_in_page else None,
    }
    return LayersPlayer(parts, described, graph.ids[node], depth)


def _described(context: Context, lane: NetworkLane, places: np.ndarray) -> dict[str, Any]:
    profile, accuracy, top_k, network, parameters, edges = lane.findings
    singular = profile.singular_values / profile.singular_values[:, :1].clip(1e-300)
    ranks = np.array([each.effective_rank for each in profile.measures])
    about = "" if accuracy is None else f", {percent(accuracy)} on validation"
    described = {
        "key": digest(context.graph.fingerprint, lane.request, profile.singular_values),
        "title": lane.title,
        "heading": lane.title + about,
        "profile": part_of(ranks=ranks, singular=singular, width=singular.shape[1]),
    }
    if network is None or edges is None:
        return described | {"similarity": part_of(cosines=cosines_of(context, lane)[:, places])}
    is_complete = np.ones(edges.num_nodes, bool)
    return described | {
        "network": network.settings,
        "parameters": parameters,
        "edges": part_of(source=edges.source, target=edges.target, isComplete=is_complete),
        "k": top_k,
        "hidden": len(ranks),
    }


def _is_untrained(context: Context) -> bool:
    return not shows_own(context) and network_of(context.state) == "untrained"


def _ask(context: Context, request: Request, question: Any, *arguments: Any) -> Any:
    if not _is_untrained(context):
        return context.runs.ask(request, Edits(), question, *arguments)
    start = portion.start_for(context.graph, node_of(context))
    return context.runs.ask_untrained(request.data, request.config, start, question, *arguments)


def _findings(run: Run) -> LayerFindings:
    has_accuracy = run.epochs > 0 and run.has_classes
    found = layer_profile(run), run.accuracy["val"] if has_accuracy else None, run.trace.top_k
    if not networks.runs_in_page(run) or run.trace.dropped_heads:
        return LayerFindings(*found, None, None, None)
    parameters = networks.parameters_part(run.parameters)
    return LayerFindings(*found, networks.page_network(run), parameters, run.trace.edges)
