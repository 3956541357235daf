"""How sharp a layer's attention is, and where it goes."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.weights import uniform_weights
from gatviz.data.derived import derived
from gatviz.data.graph import UNLABELLED
from gatviz.data.splits import TRAIN, VAL
from gatviz.runs.run import Run


class CrossClassShare(NamedTuple):
    attention: float
    uniform: float


def cross_class_share(run: Run, weights: np.ndarray, part: int = VAL) -> CrossClassShare:
    """Return the share of attention that comes from another class, and uniform weights' share."""
    counted, crossing = class_crossings(run, part)
    both = weights, uniform_weights(run.trace.edges)
    return CrossClassShare(*(ratio(each[crossing].sum(), each[counted].sum()) for each in both))


def class_crossings(run: Run, part: int) -> tuple[np.ndarray, np.ndarray]:
    """Mark the edges [E] that a cross-class share counts, and those of them that cross.

    It counts the edges into one part of the split, without self-loops. Unless that part is the
    test, edges from test nodes are left out, so that no test label informs a choice.
    """
    edges = run.trace.edges
    labels = run.labels_in(TRAIN, VAL, part)
    counted = (run.split[edges.target] == part) & ~edges.is_loop
    counted &= labels[edges.source] != UNLABELLED
    return counted, counted & (labels[edges.source] != labels[edges.target])


@derived
def relative_entropy(run: Run, layer: int) -> np.ndarray:
    """Return the entropy [N, H] of each node's softmax before top-K, divided by its maximum.

    Uniform attention gives 1. A node with fewer than two edges has no choice, and gets NaN.
    """
    edges = run.trace.edges
    scores = run.trace.layers[layer - 1].scores.astype(np.float64)
    choices = _choices(run, layer)
    has_edges = edges.in_degree > 0
    entropy = np.full((edges.num_nodes, scores.shape[1]), np.nan)
    starts, degree = edges.offsets[:-1][has_edges], edges.in_degree[has_edges]
    scores -= np.repeat(np.maximum.reduceat(scores, starts), degree, axis=0)
    exp = np.exp(scores)
    total = np.add.reduceat(exp, starts)
    entropy[has_edges] = np.log(total) - np.add.reduceat(exp * scores, starts) / total
    return entropy / np.log(np.where(choices > 1, choices, np.nan))[:, None]


def mean_entropy(run: Run, layer: int) -> np.ndarray:
    """Average `relative_entropy` over the nodes that have a choice: [H]."""
    entropy = relative_entropy(run, layer)[_choices(run, layer) > 1]
    return entropy.mean(axis=0) if len(entropy) else np.full(entropy.shape[1], np.nan)


def _choices(run: Run, layer: int) -> np.ndarray:
    """Count each node's edges in this layer: [N]."""
    return run.trace.edges.sum_by_target(run.trace.layers[layer - 1].present)


def confusion(run: Run, part: int) -> np.ndarray:
    """Return the confusion matrix [true class, predicted class] of one part of the split."""
    run.require_classes()
    count, nodes = len(run.graph.classes), run.split == part
    cells = run.graph.labels[nodes] * count + run.trace.predicted[nodes]
    return np.bincount(cells, minlength=count * count).reshape(count, count)


def ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else float("nan")
