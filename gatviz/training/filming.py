"""Keeping frames of a training, from the pass that evaluates each epoch anyway."""

import numpy as np
import torch
from torch import Tensor

from gatviz.config import Config
from gatviz.data.edges import Edges
from gatviz.model.inputs import indices
from gatviz.model.network import NetworkOutput
from gatviz.runs.frames import Frames
from gatviz.training.tracing import to_numpy

STEPS = 31  # Early ones round to the same epoch, so 100 epochs get 28 frames.
# These bound the numbers in all of a run's frames, which take two bytes each.
MAX_WEIGHTS, MAX_PROBABILITIES = 8_000_000, 3_000_000
MAX_NODES = 20_000


def frame_epochs(epochs: int) -> set[int]:
    """Return the epochs that get a frame. They lie closest at the start, when most happens."""
    last = max(epochs, 2)
    return {0, 1, *np.geomspace(last, 2, STEPS).round().astype(int).tolist()}


class Camera:
    """Collects frames on the training's own device, so that no epoch waits for a transfer."""

    def __init__(self, config: Config, edges: Edges, classes: int, device: torch.device) -> None:
        self.wanted = frame_epochs(config.epochs)
        count = len(self.wanted) + 2  # The last epoch and the best one get a frame too.
        order = np.random.default_rng(0).permutation(edges.num_nodes)
        order = order[: min(MAX_NODES, MAX_PROBABILITIES // (count * classes))]
        self._nodes = np.sort(order)
        self._targets = np.sort(_within(order, edges, MAX_WEIGHTS // (count * config.layers)))
        self._node_rows = indices(self._nodes, device)
        self._edge_rows = indices(edges.into_all(self._targets), device)
        self._taken: dict[int, tuple[Tensor, Tensor]] = {}

    @torch.no_grad()
    def take(self, epoch: int, result: NetworkOutput) -> None:
        weights = [x.weights.index_select(0, self._edge_rows).mean(1) for x in result.outputs]
        probabilities = result.logits.index_select(0, self._node_rows).softmax(1)
        self._taken[epoch] = torch.stack(weights).half(), probabilities.half()

    def frames(self) -> Frames:
        epochs = sorted(self._taken)
        weights, probabilities = zip(*(self._taken[epoch] for epoch in epochs), strict=True)
        return Frames(
            epochs=np.array(epochs),
            targets=self._targets,
            weights=to_numpy(torch.stack(weights)),
            nodes=self._nodes,
            probabilities=to_numpy(torch.stack(probabilities)),
        )


def _within(nodes: np.ndarray, edges: Edges, most: int) -> np.ndarray:
    """Return the first of these nodes that have no more than `most` incoming edges together."""
    if edges.in_degree[nodes].sum() <= most:
        return nodes
    nodes = nodes[edges.in_degree[nodes] <= most // 10]  # One hub must not use up the whole sample.
    return nodes[edges.in_degree[nodes].cumsum() <= most]
