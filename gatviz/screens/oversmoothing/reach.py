"""A node's receptive field on the map: hop by hop, and what top-K cuts off it."""

import numpy as np
from scipy.sparse.csgraph import dijkstra

from gatviz.analysis.collapse import hidden_layers, receptive_field
from gatviz.config import Config
from gatviz.data.derived import derived
from gatviz.data.edges import Edges, build_edges
from gatviz.data.graph import Graph
from gatviz.draw import graphs
from gatviz.draw.blocks import Block, ReachPlayer, Sentence, Slider, Stack
from gatviz.draw.parts import part_of
from gatviz.draw.words import count, percent
from gatviz.screens.context import Context
from gatviz.screens.oversmoothing.lanes import depth_on_show, node_of, pair_of, shows_own
from gatviz.screens.screen import Sheet
from gatviz.state.state import MAX_REACH

SECONDS_A_HOP = 0.7


def draw(context: Context) -> Sheet:
    """Draw the receptive field. It needs no training, and the player writes the answer."""
    graph, edges, node = context.graph, _edges(context), node_of(context)
    excerpt = graphs.excerpt_of(graph, edges, [node])
    player = ReachPlayer(graphs.run_parts(excerpt, None), graph.ids[node], "1")
    if excerpt.name:  # The browser lacks some edges, so it cannot follow them itself.
        hops = hops_to(edges, node)
        player.reach = part_of(hops=hops[excerpt.nodes], counts=np.bincount(hops[hops >= 0]))
    stops = {str(hop): str(hop) for hop in range(MAX_REACH + 1)}
    slider = Slider("Hops", "reach", stops, player.hops, "", SECONDS_A_HOP)
    caption = (
        f"Each layer passes messages one hop further. The {graph.noun}s whose features can reach "
        "the ringed one are its receptive field."
    )
    return Sheet(
        "",
        Stack([slider, player, Sentence(caption, "faint")]),
        why_no_python="Python has no call that counts a receptive field.",
        in_browser=() if excerpt.name else ("node", "source"),
    )


def hops_to(edges: Edges, node: int) -> np.ndarray:
    """Return [N] how many edges a message from each node needs to get here, or -1 if it cannot."""
    hops = dijkstra(edges.matrix(np.ones(len(edges))), indices=node, unweighted=True)
    return np.where(np.isfinite(hops), hops, -1).astype(int)


def under_top_k(context: Context) -> tuple[str, Block]:
    run = context.trained
    depth = depth_on_show(context, hidden_layers(run))
    within, reached = receptive_field(run, node_of(context), depth)
    marks = {
        "reached": np.flatnonzero(reached),
        "cut off by top-K": np.flatnonzero(within & ~reached),
    }
    answer = (
        f"After {count(run.trace.depth_of(depth), 'layer')}, the ringed one depends on "
        f"{count(reached.sum(), run.graph.noun)}, {percent(reached.mean())} of all. Without top-K "
        f"it would be {within.sum():,}."
    )
    return answer, graphs.map_of(run, [node_of(context)], marks=marks)


def _edges(context: Context) -> Edges:
    if not shows_own(context):
        return _edges_under(context.graph, pair_of(context.state)["GAT"])
    if context.found:
        return context.found.trace.edges
    return _edges_under(context.graph, context.state.run.config)


@derived
def _edges_under(graph: Graph, config: Config) -> Edges:
    return build_edges(graph, config)
