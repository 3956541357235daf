"""Run a trained network again: after edits, without one edge at a time, or for a gradient."""

from dataclasses import replace
from typing import Any, TypeAlias, cast

import numpy as np
import torch
from scipy import sparse
from scipy.special import softmax
from torch import Tensor

from gatviz.data.edges import Edges
from gatviz.data.graph import Graph
from gatviz.model.inputs import CPU, EdgeTensors, SparseRows, edge_tensors, feature_tensor, indices
from gatviz.model.layer import project
from gatviz.model.network import Network
from gatviz.model.ops import Ops, ops_for
from gatviz.runs.field import ReceptiveField
from gatviz.runs.run import Replay, Run
from gatviz.runs.trace import LayerTrace, Trace, WeightEdits
from gatviz.training.defaults import usual_defaults
from gatviz.training.tracing import restore, trace_of

NO_EDGE = -1


@torch.no_grad()
@usual_defaults()
def retrace(run: Run, graph: Graph, edges: Edges, edits: WeightEdits) -> Trace:
    """Run the network once on the CPU, with this graph, these edges and these edits."""
    network, ops = _edited_network(run, edits)
    features = feature_tensor(run.scaling.apply(graph.features), CPU)
    trace = trace_of(network(features, edge_tensors(edges, CPU), ops), edges, network.config)
    if edits.is_uniform:
        layers = tuple(_as_uniform(layer, edges) for layer in trace.layers)
        trace = replace(trace, layers=layers, top_k=None, is_uniform=True)
    return replace(trace, dropped_heads=edits.dropped_heads)


def _edited_network(
    run: Run, edits: WeightEdits, parameters: dict[str, Tensor] | None = None
) -> tuple[Network, Ops]:
    # Without renormalising, the K of training decides the total that uniform weights share out.
    network = restore(run, run.header.own_k if edits.is_uniform else edits.top_k, parameters)
    network.drop_heads(edits.dropped_heads)
    return network, cast(Ops, _UniformOps()) if edits.is_uniform else ops_for(CPU)


class _UniformOps:
    """The CPU's operations, except that each node's weights are averaged before they are used."""

    def __getattr__(self, name: str) -> Any:
        return getattr(ops_for(CPU), name)

    def weighted_sum(
        self, weights: Tensor, z: Tensor, edges: EdgeTensors, bias: Tensor | None
    ) -> Tensor:
        return ops_for(CPU).weighted_sum(_averaged(weights, edges), z, edges, bias)


def _averaged(weights: Tensor, edges: EdgeTensors) -> Tensor:
    """Replace each of the weights [E, H] by the mean over its target's edges."""
    totals = weights.new_zeros(edges.num_nodes, weights.shape[1]).index_add(
        0, edges.target, weights
    )
    return totals[edges.target] / edges.offsets.diff()[edges.target, None]


def _as_uniform(layer: LayerTrace, edges: Edges) -> LayerTrace:
    """Return the layer with the weights that `_UniformOps` used, which no scores gave."""
    weights = _averaged(torch.tensor(layer.weights), edge_tensors(edges, CPU)).numpy()
    kept = np.tile(layer.kept.any(axis=0), (len(edges), 1))  # A dropped head keeps no edge.
    return replace(layer, weights=weights, kept=kept, scores=np.full_like(weights, np.nan))


class EdgeRemover:
    """Runs our network on many copies of a receptive field, each without one edge."""

    @usual_defaults()
    def __init__(self, run: Run) -> None:
        self.run = run
        self.network, self.ops = _network_on_node_numbers(run)

    @torch.no_grad()
    @usual_defaults()
    def probability_drop(self, field: ReceptiveField, removed: np.ndarray) -> np.ndarray:
        """Return [R], the fall in the predicted class's probability when each edge is removed."""
        rows = np.append(NO_EDGE, removed)  # the whole field too, so that rounding cancels
        batches = np.split(rows, range(field.batch, len(rows), field.batch))
        logits = torch.cat([self._logits(field, each) for each in batches])
        predicted = self.run.trace.predicted[field.node]
        probability = logits.double().softmax(dim=1).numpy()[:, predicted]
        return probability[0] - probability[1:]

    def _logits(self, field: ReceptiveField, removed: np.ndarray) -> Tensor:
        """Return [R, classes], the node's logits with each edge removed in turn.

        Each copy keeps the graph's order of nodes, because top-K breaks ties by that order.
        """
        edges, members = self.run.trace.edges, field.members
        ends = members.searchsorted([edges.source[field.needed], edges.target[field.needed]])
        starts = len(members) * np.arange(len(removed))  # [R] of each copy's nodes
        stays = field.needed != removed[:, None]  # [R, needed]
        source, target = ((end + starts[:, None])[stays] for end in ends)
        numbers = np.tile(members, len(removed))
        together = Edges(len(numbers), source, target, np.zeros(len(source), dtype=bool))
        output = self.network(_one_hot(numbers), edge_tensors(together, CPU), self.ops)
        return output.logits[indices(starts + members.searchsorted(field.node), CPU)]


class ModelEdgeRemover:
    """Runs a recorded model on the whole graph, once for each removed edge."""

    def __init__(self, run: Run, replay: Replay) -> None:
        self.run, self.logits_without = run, replay.edge_remover(run)

    def probability_drop(self, field: ReceptiveField, removed: np.ndarray) -> np.ndarray:
        """As `EdgeRemover.probability_drop`, with NaN for an edge that cannot be removed."""
        trace, node = self.run.trace, field.node
        logits = np.array([self.logits_without(row)[node] for row in removed.tolist()])
        probabilities = softmax(logits.reshape(-1, trace.logits.shape[1]).astype(float), axis=1)
        return (trace.probabilities[node] - probabilities)[:, trace.predicted[node]]


Remover: TypeAlias = EdgeRemover | ModelEdgeRemover


def remover_for(run: Run) -> Remover:
    return ModelEdgeRemover(run, run.replay) if run.replay else EdgeRemover(run)


@torch.inference_mode(False)  # which also switches gradients on
@usual_defaults()
def gradient_lengths(run: Run, node: int) -> np.ndarray:
    """Return [N], the length of the predicted logit's gradient for each node's features.

    Row j of that gradient is W g_j, where g_j is the gradient for node j's projections. Its length
    follows from W^T W, so a graph with many features never needs an array [N, F].
    """
    (network, ops), names = _network_on_node_numbers(run), _input_matrices(run)
    numbers = feature_tensor(sparse.eye_array(run.graph.num_nodes, dtype="f4", format="csr"), CPU)
    logits = network(numbers, edge_tensors(run.trace.edges, CPU), ops).logits
    projections = [network.get_parameter(name) for name in names]
    logit = logits[node, run.trace.predicted[node]]
    g = np.hstack(torch.autograd.grad(logit, projections, materialize_grads=True), dtype=float)
    w = np.hstack([run.parameters[name] for name in names], dtype=float)  # [F, width]
    return np.sqrt((g @ (w.T @ w) * g).sum(axis=1).clip(min=0))


def _input_matrices(run: Run) -> list[str]:
    """Return the names of the parameters that multiply the features."""
    if run.network_config.dense_ends:
        return ["first.w"]
    return [
        x for x in ("layers.0.w", "layers.0.w_target", "layers.0.w_root") if x in run.parameters
    ]


@torch.no_grad()
def _network_on_node_numbers(run: Run) -> tuple[Network, Ops]:
    """Return the run's network, changed to take one-hot node numbers in place of features.

    The features are projected once, and each input matrix becomes the table of those projections.
    """
    features = feature_tensor(run.network_input, CPU)
    projections = {
        name: project(features, torch.tensor(run.parameters[name]), ops_for(CPU))
        for name in _input_matrices(run)
    }
    return _edited_network(run, run.trace.weight_edits, projections)


def _one_hot(columns: np.ndarray) -> SparseRows:
    count, unused = len(columns), torch.empty(0)  # only a gradient needs the index by column
    offsets = torch.arange(count + 1)
    return SparseRows(torch.ones(count), indices(columns, CPU), offsets, unused, unused, unused)
