"""Each layer's hidden features as a cloud of points in the plane.

The size of a cloud is exact and its shape is a projection. A method that rescales each layer, as
t-SNE does, would hide a collapse.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import orthogonal_procrustes

from gatviz.analysis.collapse import hidden_layers, spread, unit_rows
from gatviz.data.portion import largest_component
from gatviz.runs.run import Run


class Cloud(NamedTuple):
    points: np.ndarray  # [hidden layers, N, 2]
    spreads: list[
        float
    ]  # one for each hidden layer; its points in the largest component have it too


def cloud_of(run: Run) -> Cloud:
    """Project each hidden layer onto a plane, turned to fit the layer before."""
    members, layers = largest_component(run.graph), run.trace.layers[: hidden_layers(run)]
    points, spreads = np.zeros((len(layers), run.graph.num_nodes, 2), np.float32), []
    for index, layer in enumerate(layers):
        unit = unit_rows(layer.hidden)
        inside = unit[members]
        plane = _principal_plane(unit, inside)
        spreads.append(spread(inside))
        plane *= spreads[-1] / (spread(plane[members]) or np.inf)
        if index:  # Principal axes have no fixed sign or order, so the cloud would jump about.
            plane = plane @ orthogonal_procrustes(plane[members], points[index - 1, members])[0]
        points[index] = plane
    return Cloud(points, spreads)


def _principal_plane(x: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """Project x [N, width] on the first two principal components of some of its rows: [N, 2]."""
    mean = inside.mean(axis=0)
    centred = inside - mean
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, :-3:-1]  # [width, 2], or [1, 1]
    return np.pad(x @ axes - mean @ axes, ((0, 0), (0, 2 - axes.shape[1])))
