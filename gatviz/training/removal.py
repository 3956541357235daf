"""Running a trained network with one edge removed at a time."""

from typing import TypeAlias

import numpy as np
import torch
from scipy.special import softmax
from torch import Tensor

from gatviz.data.edges import Edges
from gatviz.model.inputs import CPU, SparseRows, edge_tensors, feature_tensor, indices
from gatviz.model.layer import project
from gatviz.model.ops import ops_for
from gatviz.runs.field import ReceptiveField
from gatviz.runs.run import Replay, Run
from gatviz.training.defaults import usual_defaults
from gatviz.training.tracing import restore

NO_EDGE = -1


class EdgeRemover:
    """Runs our network on many copies of a receptive field, each without one edge.

    To save time, the features are projected once instead of in every copy. The network's input is
    then a one-hot node number, and its first weight matrix is the table of those projections.
    """

    @torch.no_grad()
    @usual_defaults()
    def __init__(self, run: Run) -> None:
        self.run, self.ops = run, ops_for(CPU)
        features = feature_tensor(run.network_input, CPU)
        first = {"layers.0.w", "layers.0.w_target", "layers.0.w_root"}
        if run.network_config.dense_ends:
            first = {"first.w"}
        projections = {
            name: project(features, torch.tensor(run.parameters[name]), self.ops)
            for name in first & run.parameters.keys()
        }
        self.network = restore(run, run.trace.top_k, projections)
        self.network.drop_heads(run.trace.dropped_heads)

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
        """Do as `EdgeRemover.probability_drop` does, with NaN for an edge that
        cannot be removed.
        """
        trace, node = self.run.trace, field.node
        logits = self.replay.logits_without(self.run, removed, node)
        probabilities = softmax(logits.reshape(-1, trace.logits.shape[1]).astype(float), axis=1)
        return (trace.probabilities[node] - probabilities)[:, trace.predicted[node]]


Remover: TypeAlias = EdgeRemover | ModelEdgeRemover


def remover_for(run: Run) -> Remover:
    return ModelEdgeRemover(run, run.replay) if run.replay else EdgeRemover(run)


def _one_hot(columns: np.ndarray) -> SparseRows:
    count, unused = len(columns), torch.empty(0)  # only a gradient needs the index by column
    offsets = torch.arange(count + 1)
    return SparseRows(torch.ones(count), indices(columns, CPU), offsets, unused, unused, unused)
