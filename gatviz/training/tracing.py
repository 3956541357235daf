"""Turning one pass of a network into a Trace."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from gatviz.config import Config, top_k_in_force
from gatviz.data.edges import Edges
from gatviz.errors import InputError
from gatviz.model.inputs import CPU, edge_tensors
from gatviz.model.network import Network, NetworkOutput
from gatviz.model.ops import ops_for
from gatviz.runs.run import Run
from gatviz.runs.trace import LayerTrace, Trace
from gatviz.training.seeding import own_random_stream

ROUNDING = 1e-3  # relative, between one device and another


def to_numpy(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def trace_of(result: NetworkOutput, edges: Edges, config: Config) -> Trace:
    layers = []
    for layer, hidden in zip(result.outputs, result.hidden, strict=True):
        kept = torch.ones_like(layer.scores, dtype=torch.bool) if layer.kept is None else layer.kept
        parts = {"z": layer.z, "scores": layer.scores, "kept": kept, "weights": layer.weights}
        parts["hidden"] = hidden
        if layer.z_target is not layer.z:
            parts["z_target"] = layer.z_target
        if layer.root is not None:
            parts["root"] = layer.root
        layers.append(LayerTrace(**{name: to_numpy(part) for name, part in parts.items()}))
    entry = None if result.entry is None else to_numpy(result.entry)
    return Trace(edges, tuple(layers), to_numpy(result.logits), top_k_in_force(config), entry)


def restore(run: Run, top_k: int | None, parameters: dict[str, Tensor] | None = None) -> Network:
    """Rebuild the run's network on the CPU.

    Any `parameters` replace the run's own of the same name. They may change the input's width.
    """
    weights = {name: torch.tensor(x) for name, x in run.parameters.items()} | (parameters or {})
    config = replace(run.network_config, top_k=top_k)
    width = len(weights["first.w" if config.dense_ends else "layers.0.w"])
    with nullcontext() if run.score is None else own_random_stream(config.seed):
        network = Network(config, width, len(run.graph.classes), run.score).eval()
    network.load_state_dict(weights)
    if run.score is not None:
        _check_score(run, network)
    return network


@torch.no_grad()
def _check_score(run: Run, network: Network) -> None:
    """Raise InputError if the user's score no longer gives the scores in the run's trace.

    This can happen because the function may read variables that have changed since training.
    """
    edges = edge_tensors(run.trace.edges, CPU)
    for layer, seen in zip(network.layers, run.trace.layers, strict=True):
        z = torch.tensor(seen.z)
        scores = to_numpy(layer.score(z, z, edges.source, edges.target, ops_for(CPU)))
        if np.linalg.norm(scores - seen.scores) > ROUNDING * np.linalg.norm(seen.scores):
            raise InputError(
                f"Your score {run.score_name} no longer gives the scores of this run. It is "
                "random, or reads a variable that has changed since. Put that back, or train again."
            )
