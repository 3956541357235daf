"""One node's sums in one layer and head, in the parts that a reader would check by hand."""

from dataclasses import dataclass

import numpy as np

from gatviz.analysis.neighbours import IncomingEdges, incoming_edges
from gatviz.analysis.root import aggregated
from gatviz.config import NORM_EPSILON
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run

NORM_NAMES = {"pair": "PairNorm", "layer": "LayerNorm"}
ACTIVATION_NAMES = {"elu": "ELU", "relu": "ReLU"}
ROOT_STEP = "+ root weight"


@dataclass(frozen=True)
class NodeSums:
    incoming: IncomingEdges
    steps: dict[str, np.ndarray]  # [C] each, from the messages' sum to the layer's output


def parameter(run: Run, layer: int, name: str) -> np.ndarray | None:
    return run.parameters.get(f"layers.{layer - 1}.{name}")


def arithmetic(run: Run, node: int, layer: int, head: int) -> NodeSums:
    run.require(Ability.SHOW_ARITHMETIC)
    trace, config = run.trace.layers[layer - 1], run.network_config
    incoming = incoming_edges(run, node, layer, head)
    z = trace.z[incoming.source, head - 1]
    messages = incoming.weights[:, None] * z
    steps = {"sum": messages.sum(axis=0)}

    if layer == len(run.trace.layers) and not config.dense_ends:
        if trace.heads > 1:
            every_head = trace.weights[incoming.rows, :, None] * trace.z[incoming.source]
            steps[f"mean of {trace.heads} heads"] = every_head.sum(axis=0).mean(axis=0)
        root = 0 if trace.root is None else trace.root[node]
        steps["+ bias"] = trace.hidden[node] - root
        if trace.root is not None:
            steps[ROOT_STEP] = trace.hidden[node]
    else:
        steps |= _hidden_steps(run, node, layer, head, steps["sum"])

    return NodeSums(incoming, steps)


def _hidden_steps(
    run: Run, node: int, layer: int, head: int, x: np.ndarray
) -> dict[str, np.ndarray]:
    """[C] each: what `Network` does to one head's sum x in a hidden layer."""
    config, trace = run.network_config, run.trace
    own = slice((head - 1) * len(x), head * len(x))
    steps = {}
    if (bias := parameter(run, layer, "bias")) is not None:
        steps["+ bias"] = x = x + bias[own]
    if (root := trace.layers[layer - 1].root) is not None:
        steps[ROOT_STEP] = x = x + root[node, own]
    if config.norm != "none":
        steps[NORM_NAMES[config.norm]] = x = _normalized(run, node, layer)[own]
    below_zero = np.expm1(np.minimum(x, 0)) if config.activation == "elu" else 0
    steps[ACTIVATION_NAMES[config.activation]] = x = np.where(x > 0, x, below_zero)

    earlier = [each.hidden for each in trace.layers[: layer - 1]]
    if trace.entry is not None:
        earlier.insert(0, trace.entry)
    if config.residual and earlier:
        steps["+ input"] = x = x + earlier[-1][node, own]
    if (share := config.initial_residual) and earlier:
        name = f"× {1 - share:g} + {share:g} × first layer"
        steps[name] = (1 - share) * x + share * earlier[0][node, own]
    return steps


def _normalized(run: Run, node: int, layer: int) -> np.ndarray:
    """[width] a node's output after the norm, which looks at every head or at every node."""
    x = aggregated(run, layer).reshape(run.graph.num_nodes, -1).astype(np.float64)  # [N, width]
    if (root := run.trace.layers[layer - 1].root) is not None:
        x += root
    if (bias := parameter(run, layer, "bias")) is not None:
        x += bias
    if run.network_config.norm == "layer":
        return (x[node] - x[node].mean()) / np.sqrt(x[node].var() + NORM_EPSILON)
    return (x[node] - x.mean(axis=0)) * np.sqrt(x.shape[1] / (x.var(axis=0).sum() + NORM_EPSILON))
