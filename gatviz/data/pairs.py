"""Selects the edges that the two margin losses compare."""

from typing import NamedTuple

import numpy as np

from gatviz.data.edges import Edges
from gatviz.data.graph import UNLABELLED


class Grouped(NamedTuple):
    """Some of the edges, grouped by their target."""

    edges: np.ndarray  # rows of the edge list, ascending
    start: np.ndarray  # [N] where each target's edges begin in `edges`
    size: np.ndarray  # [N]

    @classmethod
    def of(cls, chosen: np.ndarray, edges: Edges) -> "Grouped":
        count = np.bincount(edges.target[chosen], minlength=edges.num_nodes)
        return cls(chosen.nonzero()[0], count.cumsum() - count, count)


def class_relations(edges: Edges, known: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return two [E] masks: the ends are known to share a class (N+), and to differ (N-)."""
    source, target = known[edges.source], known[edges.target]
    both_known = (source != UNLABELLED) & (target != UNLABELLED)
    return both_known & (source == target), both_known & (source != target)


def pair_counts(edges: Edges, known: np.ndarray) -> np.ndarray:
    """Return [N], how many pairs of a same-class and an other-class edge each target has."""
    same, other = (Grouped.of(mask, edges) for mask in class_relations(edges, known))
    return same.size * other.size


def graph_loss_edges(
    edges: Edges, known: np.ndarray, spans: np.ndarray | None = None
) -> np.ndarray:
    """Return the rows of the edges that should score higher than a non-neighbour.

    Loops and the edges in N- are left out, and so are the edges into a node that has no
    non-neighbour.
    """
    size = edges.num_nodes if spans is None else spans[1] - spans[0]
    has_non_neighbour = edges.sum_by_target(~edges.is_loop) < size - 1
    other_class = class_relations(edges, known)[1]
    return (~edges.is_loop & ~other_class & has_non_neighbour[edges.target]).nonzero()[0]
