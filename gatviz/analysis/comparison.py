"""Two runs on one graph, whose edges may differ."""

import numpy as np

from gatviz.data.edges import Edges
from gatviz.data.splits import VAL
from gatviz.runs.run import Run


def all_edges(one: Edges, other: Edges) -> Edges:
    if np.array_equal(one.keys, other.keys):
        return one
    own, added = (
        np.concatenate([edges.keys[edges.added == is_added] for edges in (one, other)])
        for is_added in (False, True)
    )
    return Edges.from_keys(one.num_nodes, own, added)


def matching_layer(layer: int, run: Run, other: Run) -> int:
    """The same number, except that the last layer matches the last."""
    last = len(other.trace.layers)
    return last if layer == len(run.trace.layers) else min(layer, last)


def only_right(run: Run, other: Run) -> np.ndarray:
    """The validation nodes of both runs that the first gets right and the second wrong."""
    truth = run.graph.labels
    wins = (run.trace.predicted == truth) & (other.trace.predicted != truth)
    return (wins & (run.split == VAL) & (other.split == VAL)).nonzero()[0]
