"""Nodes worth a look. Each finder scores the nodes; only a positive score qualifies."""

from collections.abc import Callable

import numpy as np

from gatviz.analysis.measures import relative_entropy
from gatviz.analysis.weights import MEAN, Head, head_view
from gatviz.data.pairs import class_relations
from gatviz.data.splits import TRAIN, VAL
from gatviz.errors import InputError
from gatviz.runs.run import Run

SHORTLIST = 20


def _misclassified(run: Run, layer: int, head: Head) -> np.ndarray:
    wrong = (run.trace.predicted != run.graph.labels) & (run.split == VAL)
    return wrong * run.trace.probabilities.max(axis=1)


def _sharpest(run: Run, layer: int, head: Head) -> np.ndarray:
    return np.nan_to_num(1 - _of_head(relative_entropy(run, layer), head)).round(6)


def _on_boundary(run: Run, layer: int, head: Head) -> np.ndarray:
    edges = run.trace.edges
    same, other = map(edges.sum_by_target, class_relations(edges, run.labels_in(TRAIN, VAL)))
    return np.minimum(same, other) / np.sqrt(1 + np.maximum(same, other))


def _lost_to_top_k(run: Run, layer: int, head: Head) -> np.ndarray:
    """The share of the softmax over all edges that fell to dropped ones."""
    edges, trace = run.trace.edges, run.trace.layers[layer - 1]
    exp = np.exp(trace.scores.astype(float).clip(-700, 700))
    lost, whole = (np.apply_along_axis(edges.sum_by_target, 0, x) for x in (exp * ~trace.kept, exp))
    return _of_head(lost / np.where(whole > 0, whole, 1), head)


def _trusts_added_link(run: Run, layer: int, head: Head) -> np.ndarray:
    edges, best = run.trace.edges, np.zeros(run.graph.num_nodes)
    np.maximum.at(best, edges.target, head_view(run, layer, head).weights * edges.added)
    return best


def _of_head(values: np.ndarray, head: Head) -> np.ndarray:
    return values.mean(axis=1) if head == MEAN else values[:, head - 1]


DISAGREEMENT = "the two models disagree on"

# Each with what to say when no node qualifies.
FINDERS: dict[str, tuple[Callable[[Run, int, Head], np.ndarray], str]] = {
    "is misclassified": (_misclassified, "No validation node is misclassified."),
    "has the sharpest attention": (_sharpest, "Attention is uniform at every node."),
    "sits on a class boundary": (_on_boundary, "No node has neighbours of two known classes."),
    "lost most to top-K": (_lost_to_top_k, "No edge is dropped. Set a K first."),
    "gave most weight to an added link": (
        _trusts_added_link,
        "No added link has any weight. Train with noise above 0, under More settings.",
    ),
}


def find_nodes(kind: str, run: Run, layer: int, head: Head) -> list[int]:
    finder, if_none = FINDERS[kind]
    return _shortlist(finder(run, layer, head), if_none)


def disagreements(run: Run, other: Run) -> list[int]:
    """The nodes on which two runs differ, those that both are surest of first."""
    sure = np.minimum(*(each.trace.probabilities.max(axis=1) for each in (run, other)))
    differs = run.trace.predicted != other.trace.predicted
    return _shortlist(sure * differs, "The two models agree on every node.")


def _shortlist(scores: np.ndarray, if_none: str) -> list[int]:
    best = np.argsort(-scores, kind="stable")[:SHORTLIST]
    if scores[best[0]] <= 0:
        raise InputError(if_none)
    return [int(node) for node in best if scores[node] > 0]
