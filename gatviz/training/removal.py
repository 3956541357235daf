"""What one prediction depends on: the effect of removing each edge, and the gradient."""

from typing import TypeAlias

import numpy as np
import torch
from scipy import sparse
from scipy.special import softmax
from torch import Tensor

from gatviz.data.edges import Edges
from gatviz.model.inputs import CPU, SparseRows, edge_tensors, feature_tensor, indices
from gatviz.model.layer import project
from gatviz.model.network import Network
from gatviz.model.ops import ops_for
from gatviz.runs.field import ReceptiveField
from gatviz.runs.run import Replay, Run
from gatviz.training.defaults import usual_defaults
from gatviz.training.tracing import restore

NO_EDGE = -1


class EdgeRemover:
    """Runs our network on many copies of a receptive field, each without one edge."""

    @usual_defaults()
    def __init__(self, run: Run) -> None:
        self.run, self.ops, self.network = run, ops_for(CPU), _network_on_node_numbers(run)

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
        self.run, self.replay = run, replay

    def probability_drop(self, field: ReceptiveField, removed: np.ndarray) -> np.ndarray:
        """As `EdgeRemover.probability_drop`, with NaN for an edge that cannot be removed."""
        trace, node = self.run.trace, field.node
        logits = self.replay.logits_without(self.run, removed, node)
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
    network, names = _network_on_node_numbers(run), _input_matrices(run)
    numbers = feature_tensor(sparse.eye_array(run.graph.num_nodes, dtype="f4", format="csr"), CPU)
    logits = network(numbers, edge_tensors(run.trace.edges, CPU), ops_for(CPU)).logits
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
def _network_on_node_numbers(run: Run) -> Network:
    """Return the run's network, changed to take one-hot node numbers in place of features.

    The features are projected once, and each input matrix becomes the table of those projections.
    """
    features = feature_tensor(run.network_input, CPU)
    projections = {
        name: project(features, torch.tensor(run.parameters[name]), ops_for(CPU))
        for name in _input_matrices(run)
    }
    network = restore(run, run.trace.top_k, projections)
    network.drop_heads(run.trace.dropped_heads)
    return network


def _one_hot(columns: np.ndarray) -> SparseRows:
    count, unused = len(columns), torch.empty(0)  # only a gradient needs the index by column
    offsets = torch.arange(count + 1)
    return SparseRows(torch.ones(count), indices(columns, CPU), offsets, unused, unused, unused)
