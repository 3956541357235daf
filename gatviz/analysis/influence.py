"""How much each edge counts for one node over all layers (GAtt, arXiv 2406.04612)."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gatviz.analysis.weights import MEAN, head_view
from gatviz.runs.run import Run

if TYPE_CHECKING:
    import pandas as pd


class Influence(NamedTuple):
    edges: np.ndarray  # [E]
    silent: np.ndarray  # [N] of the self-weight of 1 that stands in where a node gets no message


def influence(run: Run, node: str) -> "pd.DataFrame":
    """The edges that reach a node, strongest first: source, target, influence.

    It sums to the number of layers, where layers side by side share one, as heads do. It ignores
    what the messages say, so it is not causal. A node with no message attends to itself.
    """
    import pandas as pd

    edges, everyone = run.trace.edges, np.arange(run.graph.num_nodes)
    values = np.concatenate(influence_on(run, run.graph.index(node)))
    rows = np.argsort(-values, kind="stable")[: np.count_nonzero(values)]
    ids = np.array(run.graph.ids, dtype=object)
    source, target = (ids[np.append(end, everyone)[rows]] for end in (edges.source, edges.target))
    return pd.DataFrame({"source": source, "target": target, "influence": values[rows]})


def influence_on(run: Run, node: int) -> Influence:
    """Let a unit of weight flow backwards from the node, a layer at a time."""
    trace, edges = run.trace, run.trace.edges
    total = Influence(np.zeros(len(edges)), np.zeros(edges.num_nodes))
    waiting: dict[int, np.ndarray] = {}  # by layer: [N] the weight that has reached its output

    def pass_back(reader: int, weight: np.ndarray) -> None:
        inputs = trace.inputs_of(reader)
        for layer in inputs:
            waiting[layer] = waiting.get(layer, 0) + weight / len(inputs)

    pass_back(len(trace.layers) + 1, np.arange(edges.num_nodes) == node)
    while waiting:
        layer = max(waiting)  # all that read it are done
        arrived = waiting.pop(layer)
        weights = head_view(run, layer, MEAN).weights
        sums = edges.sum_by_target(weights)
        flow = (arrived / np.where(sums > 0, sums, 1))[edges.target] * weights
        stays = arrived * (sums == 0)
        total = Influence(total.edges + flow, total.silent + stays)
        pass_back(layer, stays + np.bincount(edges.source, flow, edges.num_nodes))
    return total
