"""How much each edge counts for one node over all layers (GAtt, arXiv 2406.04612)."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gatviz.analysis.root import bypasses, has_root_paths, root_weight_shares
from gatviz.analysis.weights import MEAN, head_view
from gatviz.errors import InputError
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd

ROUNDING = 1e-6  # what float32 may leave of shares that sum to 1


class Influence(NamedTuple):
    edges: np.ndarray  # [E]
    silent: np.ndarray  # [N] what stays at a node that gets no message, as if it had a self-loop
    root: np.ndarray  # [N] what takes each node's root paths, which go around the messages


def influence(run: Run, node: str) -> "pd.DataFrame":
    """Return the edges that reach a node, strongest first: source, target, influence.

    The influences sum to the number of layers. Layers that run side by side count as one, as heads
    do. Influence ignores what the messages say, so it is not causal. A node that gets no message
    attends to itself.

    A root weight or a residual carries a node's features around the messages. The table then has
    a last column, root, which marks those paths' rows. They lead from a node to itself.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        node: An id.
    """
    import pandas as pd

    require_run(run, "influence")
    edges, everyone = run.trace.edges, np.arange(run.graph.num_nodes)
    values = np.concatenate(influence_on(run, run.graph.index(node)))
    rows = strongest(values)
    ids = np.array(run.graph.ids, dtype=object)
    source, target = (np.concatenate([x, everyone, everyone]) for x in (edges.source, edges.target))
    columns = {"source": ids[source[rows]], "target": ids[target[rows]], "influence": values[rows]}
    if has_root_paths(run):
        columns["root"] = rows >= len(edges) + len(everyone)
    return pd.DataFrame(columns)


def strongest(values: np.ndarray) -> np.ndarray:
    """Return the indices of the values that are not zero, largest first."""
    places = np.flatnonzero(values)
    return places[np.argsort(-values[places], kind="stable")]


def influence_on(run: Run, node: int, is_uniform: bool = False) -> Influence:
    """Let a unit of weight flow backwards from the node, a layer at a time.

    With `is_uniform`, the edges into a node count alike. Its root paths keep their shares.
    """
    if (around := bypasses(run)) is None:
        raise InputError(
            "A path may go around this model's messages, and the run does not say how much it "
            "carries. Either an older gatviz recorded it, or its features pass through code that "
            "cannot be watched, such as NumPy or TorchScript. Record it again, in plain torch."
        )
    trace, edges, count = run.trace, run.trace.edges, run.trace.edges.num_nodes
    total = Influence(np.zeros(len(edges)), np.zeros(count), np.zeros(count))
    waiting: dict[int, np.ndarray] = {}  # by layer: [N] the weight that has reached its output
    depths = np.array(trace.depths)

    def pass_back(reader: int, weight: np.ndarray) -> None:
        inputs = trace.inputs_of(reader)
        if reader in around:
            skipping = weight[:, None] * around[reader]  # [N, reader] by where it comes from
            # It counts once in each layer that it skips, as it would on a way through the edges.
            total.root[:] += skipping @ (depths[reader] - 1 - depths[:reader])
            for layer in np.flatnonzero(skipping[:, 1:].any(axis=0)).tolist():
                waiting[layer + 1] = waiting.get(layer + 1, 0) + skipping[:, layer + 1]
            direct = 1 - around[reader].sum(axis=1)
            weight = weight * np.where(direct > ROUNDING, direct, 0)
        for layer in inputs:
            waiting[layer] = waiting.get(layer, 0) + weight / len(inputs)

    pass_back(len(trace.layers) + 1, (np.arange(count) == node).astype(float))
    while waiting:
        layer = max(waiting)  # every layer that reads this one is done
        arrived = waiting.pop(layer)
        shares = root_weight_shares(run, layer)
        by_root = arrived * (0 if shares is None else shares[:, 0])
        attended = arrived - by_root

        rows = edges.into_all(np.flatnonzero(attended))
        source, target = edges.source[rows], edges.target[rows]
        weights = np.ones(len(rows)) if is_uniform else head_view(run, layer, MEAN, rows).weights
        sums = np.bincount(target, weights, count)
        flow = attended[target] * weights / np.where(sums > 0, sums, 1)[target]
        stays = attended * (sums == 0)

        total.edges[rows] += flow
        total.silent[:] += stays
        total.root[:] += by_root
        pass_back(layer, stays + by_root + np.bincount(source, flow, count))
    return total
