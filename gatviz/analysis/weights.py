"""Reading one layer's attention from a run. Layers and heads count from 1."""

from numbers import Integral
from typing import Final, Literal, NamedTuple

import numpy as np
from scipy import sparse

from gatviz.data.edges import Edges
from gatviz.errors import InputError, quoted
from gatviz.runs.run import Run

MEAN: Final = "mean"
Head = int | Literal["mean"]


class HeadView(NamedTuple):
    scores: np.ndarray  # [E] NaN for the mean of the heads
    weights: np.ndarray  # [E]
    kept: np.ndarray  # [E]


class WeightsAt(NamedTuple):
    weights: np.ndarray
    kept: np.ndarray
    present: np.ndarray  # whether the run has the edge at all


def checked_layer(run: Run, layer: object) -> int:
    count = len(run.trace.layers)
    if not _counts_to(layer, count):
        raise InputError(f"layer must be a number from 1 to {count}, not {quoted(layer)}.")
    return int(str(layer))


def checked_head(run: Run, layer: int, head: object) -> Head:
    count = run.trace.layers[layer - 1].heads
    if head == MEAN:
        return MEAN
    if not _counts_to(head, count):
        raise InputError(
            f"head must be 'mean' or a number from 1 to {count} in layer {layer}, "
            f"not {quoted(head)}."
        )
    return int(str(head))


def _counts_to(value: object, count: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and 1 <= int(value) <= count


def head_view(run: Run, layer: int, head: Head, rows: slice | np.ndarray = slice(None)) -> HeadView:
    """Return one head's numbers, or the heads' mean, for the given rows of the edge list."""
    trace = run.trace.layers[layer - 1]
    scores, weights, kept = trace.scores[rows], trace.weights[rows], trace.kept[rows]
    if head == MEAN:
        return HeadView(np.full(len(scores), np.nan, np.float32), weights.mean(1), kept.max(1))
    return HeadView(scores[:, head - 1], weights[:, head - 1], kept[:, head - 1])


def weights_at(run: Run, layer: int, head: Head, keys: np.ndarray) -> WeightsAt:
    """Look up edges by their `Edges.keys`. An edge that the run lacks gets the weight 0."""
    own = run.trace.edges.keys
    rows = np.searchsorted(own, keys)
    present = np.append(own, -1)[rows] == keys
    weights, kept = np.zeros(len(keys), np.float32), np.zeros(len(keys), bool)
    _, weights[present], kept[present] = head_view(run, layer, head, rows[present])
    return WeightsAt(weights, kept, present)


def last_layer_weights(run: Run) -> np.ndarray:
    return head_view(run, len(run.trace.layers), MEAN).weights


def sums_by_target(values: np.ndarray, edges: Edges) -> np.ndarray:
    """Sum values [E, H] over each target's edges: [N, H]."""
    return np.apply_along_axis(edges.sum_by_target, 0, values)


def uniform_weights(edges: Edges) -> np.ndarray:
    """Return the weight [E] that each edge would get without attention."""
    return 1 / edges.in_degree[edges.target]


def random_walk(edges: Edges, weights: np.ndarray) -> sparse.csr_array:
    """Return a matrix [N, N] of the weights, scaled so that each row sums to 1.

    A node with no weight at all gets a self-loop.
    """
    total = edges.sum_by_target(weights)
    steps = weights / np.where(total > 0, total, 1)[edges.target]
    return edges.matrix(steps) + sparse.diags_array((total == 0).astype(float))


def rows_repaired(edges: Edges, weights: np.ndarray) -> int:
    """Count the nodes whose weights do not sum to 1, which `random_walk` has to scale."""
    return int((abs(edges.sum_by_target(weights) - 1) > 1e-4).sum())
