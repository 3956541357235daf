"""All that a picture of collapse needs from a run, small enough to send from a worker."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.collapse import (
    Collapse,
    class_similarity,
    collapse_of_layer,
    embedding,
    hidden_layers,
    singular_values,
)
from gatviz.data.splits import TRAIN, VAL
from gatviz.runs.run import Run

MAX_NODES = 3000


class LayerProfile(NamedTuple):
    """One entry for each hidden layer. It holds no reference to the run."""

    measures: tuple[Collapse, ...]
    singular_values: np.ndarray  # [layers, greatest width] largest first, not rescaled
    class_similarity: np.ndarray  # [layers, classes, classes] from training and validation labels
    nodes: np.ndarray  # [n] the rows of the sampled nodes, in order
    coordinates: np.ndarray  # [layers, n, 2] in units of that layer's typical row length


def layer_profile(run: Run) -> LayerProfile:
    layers, classes = hidden_layers(run), len(run.graph.classes)
    width = max(layer.hidden.shape[1] for layer in run.trace.layers[: max(layers, 1)])
    known = run.labels_in(TRAIN, VAL)
    nodes = np.sort(np.random.default_rng(0).permutation(run.graph.num_nodes)[:MAX_NODES])

    singular, similarity = np.zeros((layers, width)), np.empty((layers, classes, classes))
    coordinates = np.empty((layers, len(nodes), 2), np.float32)
    for index in range(layers):
        x = run.trace.layers[index].hidden.astype(np.float64)
        singular[index, : x.shape[1]] = singular_values(x)
        similarity[index] = class_similarity(x, known, classes)
        coordinates[index] = embedding(x)[nodes]
        if index > 0:  # an axis has no sign of its own, so take the one that moves the nodes least
            agreement = (coordinates[index] * coordinates[index - 1]).sum(axis=0)
            coordinates[index][:, agreement < 0] *= -1
    measures = tuple(collapse_of_layer(run, index + 1) for index in range(layers))
    return LayerProfile(measures, singular, similarity, nodes, coordinates)
