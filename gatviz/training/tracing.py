"""Turning one pass of a network into a Trace."""

import numpy as np
import torch
from torch import Tensor

from gatviz.config import Config
from gatviz.data.edges import Edges
from gatviz.data.graph import Graph
from gatviz.model.inputs import edge_tensors, feature_tensor
from gatviz.model.network import Network, Pass
from gatviz.model.ops import ops_for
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


@torch.no_grad()
def retrace(graph: Graph, config: Config, weights: dict[str, np.ndarray], edges: Edges) -> Trace:
    """One pass of a stored network on the CPU."""
    cpu = torch.device("cpu")
    network = Network(config, graph.features.shape[1], len(graph.classes))
    network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    features = feature_tensor(graph, config.normalize_features, cpu)
    return trace_of(network(features, edge_tensors(edges, cpu), ops_for(cpu)), edges, config.top_k)
