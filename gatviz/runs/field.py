"""The part of the graph that one node's prediction depends on, and the cost of running it."""

from dataclasses import dataclass

import numpy as np

from gatviz.data.edges import Edges
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run

BATCH_WORK = 4_000_000  # the most work in one pass, so that it stays in the processor's cache
PASS_WORK = 200_000  # what a layer costs however small the graph


@dataclass(frozen=True, eq=False)
class ReceptiveField:
    """The nodes and edges that one node's prediction depends on.

    Each edge is given as its row in the edge list, and every array is sorted.
    """

    node: int
    reach: np.ndarray  # the edges along which a message can get to the node
    members: np.ndarray  # the nodes that its prediction depends on
    needed: np.ndarray  # the edges that its prediction depends on
    work: int  # the cost of running one copy: about the number of values that the layers compute
    batch: int  # how many disjoint copies to run in one pass
    is_local: bool  # if not, `members` and `needed` are the whole graph


def receptive_field(run: Run, node: int) -> ReceptiveField:
    """Return the node's receptive field, with an estimate of what it costs to run."""
    run.require(Ability.EDIT_LINKS)
    run.require_classes()
    trace, edges = run.trace, run.trace.edges
    depth = trace.depth_of(len(trace.layers) + 1) - 1
    reach = edges_within(edges, node, depth)
    # PairNorm averages over all nodes, and a user's code may do so.
    is_local = run.config is not None and not run.score_name and run.config.norm != "pair"
    if is_local:
        # A GCN's weights need the degrees of the farthest sources.
        needed = reach if trace.has_scores else edges_within(edges, node, depth + 1)
        members = np.union1d(edges.source[needed], np.append(edges.target[needed], node))
    else:
        needed, members = np.arange(len(edges)), np.arange(edges.num_nodes)
    width = max(layer.z[0].size for layer in trace.layers)
    work = len(trace.layers) * width * (len(needed) + len(members) * (1 + width // 64))
    work = run.replay.work if run.replay else work
    batch = max(1, BATCH_WORK // work) if is_local else 1  # or it would mix the copies
    work += len(trace.layers) * PASS_WORK // batch
    return ReceptiveField(node, reach, members, needed, work, batch, is_local)


def edges_within(edges: Edges, node: int, hops: int) -> np.ndarray:
    """Return the rows of the edges that lie on a path of at most `hops` edges to the node."""
    reached = np.array([node])
    for _ in range(hops - 1):
        reached = np.union1d(reached, edges.source[edges.into_all(reached)])
    return edges.into_all(reached)
