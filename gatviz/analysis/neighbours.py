"""The edges into one node, and the choice of a node to show as an example."""

from typing import Literal, NamedTuple

import numpy as np

from gatviz.analysis.weights import MEAN, Head, head_view
from gatviz.data.derived import derived
from gatviz.data.edges import build_edges
from gatviz.data.pairs import class_relations
from gatviz.data.splits import TRAIN, VAL
from gatviz.runs.run import Run


class IncomingEdges(NamedTuple):
    """The edges into one node, best first."""

    rows: np.ndarray  # in the edge list
    source: np.ndarray
    scores: np.ndarray
    weights: np.ndarray
    kept: np.ndarray


class Subject(NamedTuple):
    """The run, node, layer and head that a view shows."""

    run: Run
    node: int
    layer: int
    head: Head

    @property
    def incoming(self) -> IncomingEdges:
        return incoming_edges(*self)

    @property
    def one_head(self) -> int:
        """Return the chosen head, or head 1 if the mean is chosen, for a view that needs one."""
        return self.head if isinstance(self.head, int) else 1

    @property
    def heads_off(self) -> Literal["", "some", "all"]:
        """Return whether a what-if has switched off some or all of the heads on show."""
        trace = self.run.trace
        count = trace.layers[self.layer - 1].heads
        heads = range(1, count + 1) if self.head == MEAN else [self.head]
        are_off = [(self.layer, head) in trace.dropped_heads for head in heads]
        return "all" if all(are_off) else "some" if any(are_off) else ""


def incoming_edges(run: Run, node: int, layer: int, head: Head) -> IncomingEdges:
    edges, trace = run.trace.edges, run.trace.layers[layer - 1]
    rows = np.arange(edges.offsets[node], edges.offsets[node + 1])
    view = head_view(run, layer, head, rows)
    tie_break = np.where(np.isnan(view.scores), trace.scores[rows].mean(axis=1), view.scores)
    order = np.lexsort((-tie_break, -view.weights, ~view.kept))
    return IncomingEdges(rows[order], edges.source[rows][order], *(part[order] for part in view))


@derived
def false_links(run: Run) -> np.ndarray:
    """Mark the edges [E] that `noise` added. Those that a what-if added are not marked."""
    edges = run.trace.edges
    if run.config is None or not run.config.noise or not run.header.added_links:
        return edges.added & bool(run.config and run.config.noise)
    trained = build_edges(run.trained_graph, run.config)
    return edges.added & np.isin(edges.keys, trained.target * edges.num_nodes + trained.source)


def example_node(run: Run) -> int:
    """Return the node to show when the user has chosen none."""
    return int(example_penalties(run).argmin())


@derived
def example_penalties(run: Run) -> np.ndarray:
    """Score how poor an example each node is: [N], lowest is best.

    The best is a validation node with a handful of named neighbours of mixed classes. The score
    never looks at the attention, so it flatters no model.
    """
    edges = run.trace.edges
    same, other = map(edges.sum_by_target, class_relations(edges, run.labels_in(TRAIN, VAL)))
    penalty = abs(edges.in_degree - 7) + abs(same - 5) + 2 * abs(other - 2)
    if run.graph.names:
        is_unnamed = np.array([not name for name in run.graph.names])
        penalty += 5 * is_unnamed + edges.sum_by_target(is_unnamed[edges.source])
    return penalty + 100 * (run.split != VAL)
