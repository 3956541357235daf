"""One node's surroundings."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.weights import Head, head_view
from gatviz.data.pairs import class_relations
from gatviz.data.splits import TRAIN, VAL
from gatviz.runs.run import Run


class Heard(NamedTuple):
    """The edges into one node, best first."""

    rows: np.ndarray  # in the edge list
    source: np.ndarray
    scores: np.ndarray
    weights: np.ndarray
    kept: np.ndarray


def heard_by(run: Run, node: int, layer: int, head: Head) -> Heard:
    edges, trace = run.trace.edges, run.trace.layers[layer - 1]
    rows = np.arange(edges.offsets[node], edges.offsets[node + 1])
    view = head_view(run, layer, head, rows)
    tie_break = np.where(np.isnan(view.scores), trace.scores[rows].mean(axis=1), view.scores)
    order = np.lexsort((-tie_break, -view.weights, ~view.kept))
    return Heard(rows[order], edges.source[rows][order], *(part[order] for part in view))


def telling_node(run: Run) -> int:
    """A validation node with a handful of neighbours of mixed classes.

    It is chosen without a look at the attention, so it flatters no model.
    """
    edges = run.trace.edges
    same, other = map(edges.sum_by_target, class_relations(edges, run.labels_in(TRAIN, VAL)))
    misfit = abs(edges.in_degree - 7) + abs(same - 5) + 2 * abs(other - 2)
    return int((misfit + 100 * (run.split != VAL)).argmin())
