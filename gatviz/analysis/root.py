"""How much of a layer's output goes around its attention, by a root path.

A root path is a root weight, which lies inside the layer, or a bypass around the whole layer, such
as a residual. Where two paths meet, each gets a share by its length.
"""

import numpy as np

from gatviz.analysis.weights import MEAN, Head
from gatviz.data.derived import derived
from gatviz.runs.run import Run

ROUNDING = 1e-3  # relative, in the checks of a recording whose bypasses were not measured


def aggregated(run: Run, layer: int) -> np.ndarray:
    """Return each head's sum of alpha_ij z_j: [N, H, C]."""
    trace, matrix = run.trace.layers[layer - 1], run.trace.edges.matrix
    sums = [matrix(trace.weights[:, h]) @ trace.z[:, h] for h in range(trace.heads)]
    return np.stack(sums, axis=1)


def has_root_paths(run: Run) -> bool:
    return bool(bypasses(run)) or any(layer.root is not None for layer in run.trace.layers)


def root_share(run: Run, node: int, layer: int, head: Head) -> float | None:
    shares = root_shares(run, layer)
    return None if shares is None else float(shares[node, 0 if head == MEAN else head])


def root_shares(run: Run, layer: int) -> np.ndarray | None:
    """Return the share [N, 1 + H] of all root paths: for the heads together, and then for each."""
    inside, known = root_weight_shares(run, layer), bypasses(run) or {}
    readers = run.trace.readers_of(layer)
    if not readers or readers[0] not in known:
        return inside
    if run.config:
        around = np.add(*_residual_shares(run, layer))
    else:  # a recording measures a bypass against the whole layer, and not against each head
        columns = 1 + run.trace.layers[layer - 1].heads
        around = known[readers[0]].sum(axis=1, keepdims=True).repeat(columns, axis=1)
    return around if inside is None else around + (1 - around) * inside


@derived
def root_weight_shares(run: Run, layer: int) -> np.ndarray | None:
    """Return |root| / (|root| + |aggregated|) [N, 1 + H]: for the heads together, then for each."""
    root = run.trace.layers[layer - 1].root
    if root is None:
        return None
    heads = aggregated(run, layer)
    root_by_head = root.reshape(heads.shape) if root.size == heads.size else root[:, None]
    return np.column_stack([_share(root, _joined(heads, root)), _share(root_by_head, heads)])


@derived
def bypasses(run: Run) -> dict[int, np.ndarray] | None:
    """Return the bypasses in the form of `Trace.bypasses`, or None if they cannot be known."""
    if run.trace.bypasses is not None:
        return run.trace.bypasses
    if run.config is None:
        return {} if _is_plain(run) else None
    return _residuals(run) if run.config.residual or run.config.initial_residual else {}


def _residuals(run: Run) -> dict[int, np.ndarray]:
    """Follow the two residuals of our own network through its hidden layers."""
    count, has_ends = len(run.trace.layers), run.network_config.dense_ends
    first, last = (0, count) if has_ends else (1, count - 1)
    shares = np.zeros((run.graph.num_nodes, count + 1), np.float32)  # of h, by origin
    shares[:, first] = 1
    found = {}
    for layer in range(first + 1, last + 1):
        by_initial, by_residual = (each[:, 0] for each in _residual_shares(run, layer))
        shares *= by_residual[:, None]
        shares[:, first] += by_initial
        found[layer + 1] = shares[:, : layer + 1].copy()
        shares[:, layer] = 1 - by_initial - by_residual
    return found


def _residual_shares(run: Run, layer: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the shares [N, 1 + H] of h_1 and of h in h' = (1 - a) (branch + h) + a h_1."""
    config, trace = run.network_config, run.trace
    outputs = [each.hidden for each in trace.layers[:layer]]
    if trace.entry is not None:
        outputs.insert(0, trace.entry)
    a, shape = config.initial_residual, trace.layers[layer - 1].z.shape
    initial, skipped = a * outputs[0], (1 - a) * config.residual * outputs[-2]
    mixed = outputs[-1] - initial

    def shares(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        by_head = _share(one.reshape(shape), other.reshape(shape))
        return np.column_stack([_share(one, other), by_head])

    by_initial = shares(initial, mixed)
    return by_initial, (1 - by_initial) * shares(skipped, mixed - skipped)


def _is_plain(run: Run) -> bool:
    """Return whether a recording's own numbers show that it has no bypass.

    Each hidden feature must then rise or fall with the layer's sum in that feature, and the class
    scores must be a linear function of the last layers.
    """
    trace = run.trace
    for number, layer in enumerate(trace.layers, start=1):
        sums = _joined(aggregated(run, number), layer.hidden)
        if sums.shape != layer.hidden.shape:
            return False
        order = (sums if layer.root is None else sums + layer.root).argsort(axis=0)
        steps = np.diff(np.take_along_axis(layer.hidden, order, axis=0), axis=0)
        if (abs(steps).sum(axis=0) - abs(steps.sum(axis=0))).sum() > ROUNDING * abs(steps).sum():
            return False
    last = [trace.layers[n - 1].hidden for n in trace.inputs_of(len(trace.layers) + 1)]
    x = np.column_stack([*last, np.ones(run.graph.num_nodes)])
    scores = np.diff(trace.logits, axis=1)  # a softmax shifts each row
    error = x @ np.linalg.lstsq(x, scores, rcond=None)[0] - scores
    return bool(np.linalg.norm(error) <= ROUNDING * np.linalg.norm(scores))


def _joined(heads: np.ndarray, like: np.ndarray) -> np.ndarray:
    """Join heads [N, H, C] into [N, width]: side by side if `like` is that wide, else averaged."""
    return heads.reshape(like.shape) if like.size == heads.size else heads.mean(axis=1)


def _share(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Return |one| / (|one| + |other|) along the last axis, or 0 where both are zero."""
    length, other_length = np.linalg.norm(one, axis=-1), np.linalg.norm(other, axis=-1)
    both = length + other_length
    return length / np.where(both > 0, both, 1)
