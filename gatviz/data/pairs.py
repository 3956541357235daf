"""Which edges the two margin losses compare."""

from typing import NamedTuple

import numpy as np

from gatviz.data.edges import Edges
from gatviz.data.graph import UNLABELLED


class Grouped(NamedTuple):
    """Some of the edges, by target."""

    edges: np.ndarray  # rows of the edge list, ascending
    start: np.ndarray  # [N] where a target's own begin in `edges`
    size: np.ndarray  # [N]

    @classmethod
    def of(cls, chosen: np.ndarray, edges: Edges) -> "Grouped":
        count = np.bincount(edges.target[chosen], minlength=edges.num_nodes)
        return cls(chosen.nonzero()[0], count.cumsum() - count, count)


def class_relations(edges: Edges, known: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two [E] masks: the ends are known to share a class (N+), and known to differ (N-)."""
    source, target = known[edges.source], known[edges.target]
    both_known = (source != UNLABELLED) & (target != UNLABELLED)
    return both_known & (source == target), both_known & (source != target)


def pair_counts(edges: Edges, known: np.ndarray) -> np.ndarray:
    """[N] how many pairs of a same-class and an other-class edge each target has."""
    same, other = (Grouped.of(mask, edges) for mask in class_relations(edges, known))
    return same.size * other.size


def graph_loss_edges(
    edges: Edges, known: np.ndarray, spans: np.ndarray | None = None
) -> np.ndarray:
    """The edges that should outscore a non-neighbour: not loops, not in N-, and one must exist."""
    size = edges.num_nodes if spans is None else spans[1] - spans[0]
    has_non_neighbour = edges.sum_by_target(~edges.is_loop) < size - 1
    other_class = class_relations(edges, known)[1]
    return (~edges.is_loop & ~other_class & has_non_neighbour[edges.target]).nonzero()[0]
