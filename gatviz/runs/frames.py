"""What a network predicted, and where it attended, at some epochs of its training."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Frames:
    """T frames of a training. On a large graph they hold only a random sample of the nodes."""

    epochs: np.ndarray  # [T] ascending; epoch 0 is before training
    targets: np.ndarray  # [t] ascending: the nodes whose incoming edges have weights
    weights: np.ndarray  # [T, layers, e] the mean of the heads, for `edges.into_all(targets)`
    # A run from gatviz 0.3 or before has neither of these two.
    nodes: np.ndarray | None = None  # [n] ascending: the nodes that have probabilities
    probabilities: np.ndarray | None = None  # [T, n, classes]

    @classmethod
    def from_snapshots(cls, snapshots: Mapping[str, np.ndarray], num_nodes: int) -> "Frames":
        """Convert what an earlier release stored: [layers, E] weights, by the epoch's number."""
        epochs = sorted(snapshots, key=int)
        weights = np.stack([snapshots[epoch] for epoch in epochs])
        return cls(np.array(epochs, np.int64), np.arange(num_nodes), weights)

    def nearest(self, epoch: int | None) -> int:
        """Return the place of the frame that is nearest to an epoch. None means the last frame."""
        return len(self.epochs) - 1 if epoch is None else int(abs(self.epochs - epoch).argmin())
