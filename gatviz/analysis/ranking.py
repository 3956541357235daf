"""Whether two target nodes put the sources that they share in the same order."""

import numpy as np

from gatviz.data.derived import derived
from gatviz.data.edges import Edges
from gatviz.runs.run import Run

SAMPLED_TARGETS = 400
MAX_SHARED = 8
TOLERANCE = 1e-5  # score differences below this are rounding


def partner(edges: Edges, node: int) -> int | None:
    """Return the node that shares most sources with this one, or None if none shares two."""
    has_same_source = np.isin(edges.source, edges.source[edges.into(node)]) & (edges.target != node)
    shared = edges.sum_by_target(has_same_source)
    return int(shared.argmax()) if shared.max() >= 2 else None


@derived
def sampled_pairs(edges: Edges) -> list[tuple[int, int]]:
    """Return a fixed random sample of nodes, each with its `partner`."""
    count = min(SAMPLED_TARGETS, 1 + 6_000_000 // (1 + len(edges)))  # each looks at every edge
    nodes = np.random.default_rng(0).permutation((edges.in_degree >= 3).nonzero()[0])[:count]
    return [(int(node), other) for node in nodes if (other := partner(edges, node)) is not None]


def shared_scores(
    run: Run, pair: tuple[int, int], layer: int, head: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the sources [S] that two targets share, and both targets' scores for them [2, S]."""
    edges, scores = run.trace.edges, run.trace.layers[layer - 1].scores[:, head - 1]
    one, other = (edges.into(node) for node in pair)
    sources, in_one, in_other = np.intersect1d(
        edges.source[one], edges.source[other], return_indices=True
    )
    both = np.stack([scores[one][in_one], scores[other][in_other]])
    return sources[:MAX_SHARED], both[:, :MAX_SHARED]


def orders_differ(run: Run, pair: tuple[int, int], layer: int, head: int) -> bool:
    one, other = (np.subtract.outer(row, row) for row in shared_scores(run, pair, layer, head)[1])
    return bool(((one > TOLERANCE) & (other < -TOLERANCE)).any())


@derived
def differing_pairs(run: Run, layer: int, head: int) -> list[tuple[int, int]]:
    return [
        pair for pair in sampled_pairs(run.trace.edges) if orders_differ(run, pair, layer, head)
    ]
