"""Oversmoothing on the map, coloured by each node's likeness to the chosen one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis.collapse import hidden_layers
from gatviz.analysis.similarity import cosines_with
from gatviz.data import portion
from gatviz.data.edges import Edges
from gatviz.draw import graphs, networks
from gatviz.draw.blocks import LikenessPlayer, Stack
from gatviz.draw.parts import Part, digest, part_of
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.screens.oversmoothing.lanes import (
    Lane,
    ask,
    ask_each,
    drawn_rows,
    layer_slider,
    node_of,
    rows_of,
)
from gatviz.screens.screen import Sheet


class Findings(NamedTuple):
    hidden_layers: int
    top_k: int | None
    network: dict[str, Any] | None = None  # with the next two, if the page can run it
    parameters: Part | None = None
    edges: Edges | None = None


def draw(context: Context, lanes: Sequence[Lane]) -> Sheet:
    """Draw the map. The player in the browser writes the answer, from the cosines that it draws."""
    graph, drawn = context.graph, drawn_rows(context)
    found = ask_each(context, lanes, _findings)
    is_in_page = [each.network is not None for each in found]
    parts = {
        "graph": graphs.graph_part(graph, drawn),
        "components": part_of(component=portion.components(graph)[drawn]),
        "features": networks.features_part(graph, drawn) if any(is_in_page) else None,
    }
    described = [_described(context, *each) for each in zip(lanes, found, strict=True)]
    slider = layer_slider(context, found[0].hidden_layers)
    player = LikenessPlayer(parts, described, graph.ids[node_of(context)], slider.value)
    body = Stack([slider, player] if len(slider.options) > 1 else [player])
    return Sheet("", body, in_browser=("node", "source") if all(is_in_page) else ())


def cosines_of(context: Context, lane: Lane) -> np.ndarray:
    """Return each node's cosine with the chosen one, as [hidden layers, rows]."""
    place = int(np.searchsorted(rows_of(context), node_of(context)))
    return np.asarray(ask(context, lane, cosines_with, place))


def _described(context: Context, lane: Lane, findings: Findings) -> dict[str, Any]:
    """Describe a lane for the browser: its network if the page can run it, or else its cosines."""
    hidden, top_k, network, parameters, edges = findings
    described = {"title": lane.title, "isControl": lane.is_control, "hidden": hidden}
    if parameters is None or edges is None:
        places = np.searchsorted(rows_of(context), drawn_rows(context))
        similarity = part_of(cosines=cosines_of(context, lane)[:, places])
        return described | {"key": similarity.name, "similarity": similarity}
    is_complete = np.ones(edges.num_nodes, bool)
    edges_part = part_of(source=edges.source, target=edges.target, isComplete=is_complete)
    return described | {
        "key": digest(context.graph.fingerprint, lane.request, parameters.name, edges_part.name),
        "network": network,
        "parameters": parameters,
        "edges": edges_part,
        "k": top_k,
    }


def _findings(run: Run) -> Findings:
    found = hidden_layers(run), run.trace.top_k
    if not networks.runs_in_page(run) or run.trace.dropped_heads:
        return Findings(*found)
    parameters = networks.parameters_part(run.parameters)
    return Findings(*found, networks.network_settings(run), parameters, run.trace.edges)
