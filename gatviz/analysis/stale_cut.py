"""Top-K for a run that cannot run again. It shows which edges would stay, but no prediction."""

from dataclasses import replace

import numpy as np

from gatviz.analysis.weights import sums_by_target
from gatviz.config import SETTINGS
from gatviz.data.edges import Edges
from gatviz.runs.run import Run
from gatviz.runs.trace import LayerTrace


def cut_layer_by_layer(run: Run, top_k: int | None) -> Run:
    """Apply top-K to each layer by its own scores. Hidden features and logits stay as they were."""
    trace, k = run.trace, SETTINGS["top_k"].check("top_k", top_k)
    if run.config is None and trace.top_k:  # what a recording has dropped cannot come back
        k = min(k or trace.top_k, trace.top_k)
    if k == trace.top_k or not trace.has_scores:
        return run
    layers = []
    for number, layer in enumerate(trace.layers, start=1):
        if run.config:
            layer = _uncut(layer, trace.edges, [h for n, h in trace.dropped_heads if n == number])
        renormalize = run.config is None or run.config.renormalize
        layers.append(_cut(layer, trace.edges, k, renormalize) if layer.has_scores else layer)
    return run.with_trace(replace(trace, layers=tuple(layers), top_k=k, is_stale=True))


def _uncut(layer: LayerTrace, edges: Edges, dropped_heads: list[int]) -> LayerTrace:
    """Undo top-K, by taking the softmax over all of each node's edges."""
    highest = np.full((edges.num_nodes, layer.heads), -np.inf)
    np.maximum.at(highest, edges.target, layer.scores)
    exp = np.exp(layer.scores - highest[edges.target])
    kept = np.ones_like(layer.kept)
    kept[:, [head - 1 for head in dropped_heads]] = False
    return replace(layer, kept=kept, weights=kept * exp / sums_by_target(exp, edges)[edges.target])


def _cut(layer: LayerTrace, edges: Edges, k: int | None, renormalize: bool) -> LayerTrace:
    place = np.arange(len(edges)) - edges.offsets[edges.target]
    kept = np.empty_like(layer.kept)
    for head, scores in enumerate(layer.scores.T):
        kept[np.lexsort((-scores, edges.target)), head] = place < (k or len(edges))
    kept &= layer.kept
    weights = layer.weights * kept
    if renormalize:  # each node keeps its total, which is below 1 if the model did not renormalise
        before, after = sums_by_target(layer.weights, edges), sums_by_target(weights, edges)
        weights = weights * (before / np.where(after > 0, after, 1))[edges.target]
    return replace(layer, kept=kept, weights=weights.astype(np.float32))
