"""Each layer's hidden features as a cloud of points in the plane.

The size of a cloud is exact and its shape is a projection. A method that rescales each layer, as
t-SNE does, would hide a collapse.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import orthogonal_procrustes

from gatviz.analysis.collapse import hidden_layers, spread_of_layer, unit_rows
from gatviz.data.portion import largest_component
from gatviz.runs.run import Run


class Cloud(NamedTuple):
    points: np.ndarray  # [hidden layers, N, 2]
    spreads: list[float]  # of each hidden layer, and so of its points in the largest component


def cloud_of(run: Run) -> Cloud:
    members = largest_component(run.graph)
    spreads = [spread_of_layer(run, layer + 1) for layer in range(hidden_layers(run))]
    points = np.zeros((len(spreads), run.graph.num_nodes, 2), np.float32)
    for index, spread in enumerate(spreads):
        plane = _principal_plane(unit_rows(run.trace.layers[index].hidden), members)
        own_spread = np.sqrt(plane[members].var(axis=0).sum())
        plane *= spread / own_spread if own_spread else 0
        if index:  # Principal axes have no fixed sign or order, so the cloud would jump about.
            plane = plane @ orthogonal_procrustes(plane[members], points[index - 1, members])[0]
        points[index] = plane
    return Cloud(points, spreads)


def _principal_plane(x: np.ndarray, members: np.ndarray) -> np.ndarray:
    """Project x [N, width] on the first two principal components of the members. Return [N, 2]."""
    centred = x - x[members].mean(axis=0)
    inside = centred[members]
    axes = np.linalg.eigh(inside.T @ inside).eigenvectors[:, :-3:-1]  # [width, 2], or [1, 1]
    return np.pad(centred @ axes, ((0, 0), (0, 2 - axes.shape[1])))
