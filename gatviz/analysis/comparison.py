"""Compare two runs on the same nodes. Their edges may differ."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from gatviz.data.edges import Edges
from gatviz.data.graph import Graph
from gatviz.data.splits import VAL
from gatviz.errors import InputError, quoted
from gatviz.runs.run import Run


class SharedAccuracy(NamedTuple):
    nodes: int
    one: float  # NaN without nodes
    other: float


def why_nodes_differ(one: Graph, two: Graph) -> str:
    """Return why the graphs cannot be compared, or "" if row i is the same node in both.

    Their edges, features and splits may differ.
    """
    if one.num_nodes != two.num_nodes:
        cause = f"one has {one.num_nodes:,} nodes and the other {two.num_nodes:,}"
    elif one.ids != two.ids:
        first, second = next(
            pair for pair in zip(one.ids, two.ids, strict=True) if len({*pair}) > 1
        )
        cause = f"where one has the node {quoted(first)}, the other has {quoted(second)}"
    elif not _share_most_links(one, two) and not _share_most_features(one, two):
        cause = "their ids are alike, but most of their links and features are not"
    else:
        return ""
    return (
        f"These runs cannot be compared, because their nodes differ: {cause}. Train both on one "
        "graph. A model of your own gets gatviz's from graph.to_pyg(config)."
    )


def require_same_nodes(run: Run, other: Run) -> None:
    if reason := why_nodes_differ(run.graph, other.graph):
        raise InputError(reason)


def held_out_by_both(run: Run, other: Run, part: int = VAL) -> np.ndarray:
    """Mark the nodes [N] that both runs have in this part of their splits."""
    require_same_nodes(run, other)
    return np.asarray((run.split == part) & (other.split == part))


def shared_accuracy(run: Run, other: Run, part: int = VAL) -> SharedAccuracy:
    """Return both runs' accuracies on the nodes that both held out.

    Their own accuracies do not compare, since one run may have trained on the other's test nodes.
    """
    shared = held_out_by_both(run, other, part)
    if not shared.any():
        return SharedAccuracy(0, float("nan"), float("nan"))
    one, two = (float(_is_right(each)[shared].mean()) for each in (run, other))
    return SharedAccuracy(int(shared.sum()), one, two)


def all_edges(one: Edges, other: Edges) -> Edges:
    """Return the union of two lists of edges."""
    if np.array_equal(one.keys, other.keys):
        return one
    own, added = (
        np.concatenate([edges.keys[edges.added == is_added] for edges in (one, other)])
        for is_added in (False, True)
    )
    return Edges.from_keys(one.num_nodes, own, added)


def matching_layer(layer: int, run: Run, other: Run) -> int:
    """Return the other run's layer to show beside this one. The last layer matches the last."""
    last = len(other.trace.layers)
    return last if layer == len(run.trace.layers) else min(layer, last)


def only_right(run: Run, other: Run, part: int = VAL) -> np.ndarray:
    """List the nodes, held out by both, that the first run gets right and the second gets wrong."""
    return (held_out_by_both(run, other, part) & _is_right(run) & ~_is_right(other)).nonzero()[0]


def _is_right(run: Run) -> np.ndarray:
    """Mark the right predictions [N]. Each run numbers the classes in its own way."""
    return np.asarray(run.trace.predicted == run.graph.labels)


def _share_most_links(one: Graph, other: Graph) -> bool:
    """Return whether most links of the smaller graph are in the other, which may add false ones."""
    if one is other:
        return True
    first, second = one.pair_keys, other.pair_keys
    return 2 * len(np.intersect1d(first, second)) > min(len(first), len(second))


def _share_most_features(one: Graph, other: Graph) -> bool:
    """Return whether most nodes have the same features in both graphs.

    One-hot features do not count, since row i has the same ones whichever node it stands for.
    """
    if one.features.shape != other.features.shape or one.features.shape[1] == one.num_nodes:
        return False
    differences = sparse.csr_array(one.features) != sparse.csr_array(other.features)
    return bool(2 * np.count_nonzero(differences.sum(axis=1)) < one.num_nodes)
