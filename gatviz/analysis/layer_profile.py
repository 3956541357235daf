"""The measures of oversmoothing in each layer, small enough to send from a worker."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.collapse import (
    Collapse,
    class_similarity,
    collapse_of_layer,
    hidden_layers,
    singular_values,
)
from gatviz.data.splits import TRAIN, VAL
from gatviz.runs.run import Run


class LayerProfile(NamedTuple):
    """Each field has one entry for each hidden layer. The profile does not hold on to the run."""

    measures: tuple[Collapse, ...]
    singular_values: np.ndarray  # [layers, greatest width] largest first, not rescaled
    class_similarity: np.ndarray  # [layers, classes, classes] from training and validation labels


def layer_profile(run: Run) -> LayerProfile:
    layers, classes = hidden_layers(run), len(run.graph.classes)
    width = max(layer.hidden.shape[1] for layer in run.trace.layers[: max(layers, 1)])
    known = run.labels_in(TRAIN, VAL)

    singular, similarity = np.zeros((layers, width)), np.empty((layers, classes, classes))
    for index in range(layers):
        x = run.trace.layers[index].hidden.astype(np.float64)
        singular[index, : x.shape[1]] = singular_values(x)
        similarity[index] = class_similarity(x, known, classes)
    measures = tuple(collapse_of_layer(run, index + 1) for index in range(layers))
    return LayerProfile(measures, singular, similarity)
