"""How much of a layer's output bypasses its attention, by way of the root weight."""

import numpy as np

from gatviz.analysis.weights import MEAN, Head
from gatviz.data.derived import derived
from gatviz.runs.run import Run


def aggregated(run: Run, layer: int) -> np.ndarray:
    """[N, H, C] each head's sum of alpha_ij z_j."""
    trace, matrix = run.trace.layers[layer - 1], run.trace.edges.matrix
    sums = [matrix(trace.weights[:, h]) @ trace.z[:, h] for h in range(trace.heads)]
    return np.stack(sums, axis=1)


@derived
def root_shares(run: Run, layer: int) -> np.ndarray | None:
    """[N, 1 + H] |root| / (|root| + |aggregated|): for all heads together, and then for each."""
    root = run.trace.layers[layer - 1].root
    if root is None:
        return None
    heads = aggregated(run, layer)
    is_concatenated = root.shape[1] == heads[0].size
    joined = heads.reshape(root.shape) if is_concatenated else heads.mean(axis=1)
    root_by_head = root.reshape(heads.shape) if is_concatenated else root[:, None]
    return np.column_stack([_share(root, joined), _share(root_by_head, heads)])


def root_share(run: Run, node: int, layer: int, head: Head) -> float | None:
    shares = root_shares(run, layer)
    return None if shares is None else float(shares[node, 0 if head == MEAN else head])


def _share(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """By the lengths of their last axes. 0 where both are zero."""
    length, other_length = np.linalg.norm(one, axis=-1), np.linalg.norm(other, axis=-1)
    both = length + other_length
    return length / np.where(both > 0, both, 1)
