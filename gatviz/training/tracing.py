"""Turning one pass of a network into a Trace."""

import numpy as np
import torch
from torch import Tensor

from gatviz.data.edges import Edges
from gatviz.model.network import Pass
from gatviz.runs.run import LayerTrace, Trace


def to_numpy(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def trace_of(seen: Pass, edges: Edges, top_k: int | None) -> Trace:
    layers = []
    for layer, hidden in zip(seen.attended, seen.hidden, strict=True):
        kept = torch.ones_like(layer.scores, dtype=torch.bool) if layer.kept is None else layer.kept
        parts = layer.z, layer.scores, kept, layer.weights, hidden
        layers.append(LayerTrace(*map(to_numpy, parts)))
    return Trace(edges, tuple(layers), to_numpy(seen.logits), top_k)
