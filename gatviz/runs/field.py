"""The part of the graph that one node's prediction depends on, and the cost of running it."""

from dataclasses import dataclass

import numpy as np

from gatviz.data.edges import Edges
from gatviz.runs.run import Run

BATCH_WORK = 4_000_000  # in one pass, so that it stays in the processor's cache
PASS_WORK = 200_000  # what a layer costs however small the graph


@dataclass(frozen=True, eq=False)
class Field:
    """A receptive field. Edges are rows of the edge list, and all arrays ascend."""

    node: int
    reach: np.ndarray  # the edges along which a message can get to the node
    members: np.ndarray  # the nodes that its prediction depends on
    needed: np.ndarray  # and the edges
    work: int  # to run one copy of it: about the number of values that the layers compute
    batch: int  # how many disjoint copies to run in one pass


def receptive_field(run: Run, node: int) -> Field:
    config, edges = run.recipe, run.trace.edges
    reach = edges_within(edges, node, config.layers)
    has_pair_norm = config.norm == "pair"
    if has_pair_norm:  # it averages over all nodes
        needed, members = np.arange(len(edges)), np.arange(edges.num_nodes)
    else:
        # A GCN's weights need the degrees of the farthest sources.
        needed = edges_within(edges, node, config.layers + 1) if config.scoring == "gcn" else reach
        members = np.union1d(edges.source[needed], np.append(edges.target[needed], node))
    width = config.heads * config.hidden
    work = config.layers * width * (len(needed) + len(members) * (1 + width // 64))
    batch = 1 if has_pair_norm else max(1, BATCH_WORK // work)  # or it would mix the copies
    work += config.layers * PASS_WORK // batch
    return Field(node, reach, members, needed, work, batch)


def edges_within(edges: Edges, node: int, hops: int) -> np.ndarray:
    """The rows of the edges on any path of at most so many edges to the node."""
    is_reached = np.arange(edges.num_nodes) == node
    for _ in range(hops - 1):
        is_reached[edges.source[is_reached[edges.target]]] = True
    return np.flatnonzero(is_reached[edges.target])
