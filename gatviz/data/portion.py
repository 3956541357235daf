"""Cuts a connected subgraph, a portion, out of a graph that is too large for a deep network."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gatviz.data.derived import derived
from gatviz.data.edges import adjacency_matrix
from gatviz.data.graph import Graph

MAX_NODES, MAX_LINKS = 3500, 12_000


@derived
def components(graph: Graph) -> np.ndarray:
    """Return [N], the number of each node's connected component."""
    return np.asarray(csgraph.connected_components(adjacency_matrix(graph))[1])


@derived
def largest_component(graph: Graph) -> np.ndarray:
    """Return the rows of the largest connected component, or all rows if no node has a link."""
    sizes = np.bincount(components(graph))
    if sizes.max() == 1:
        return np.arange(graph.num_nodes)
    return np.flatnonzero(components(graph) == sizes.argmax())


@derived
def typical_node(graph: Graph) -> int:
    """Return a node of the largest component that has about six links and, if possible, a name."""
    degree, component = np.diff(adjacency_matrix(graph).indptr), components(graph)
    is_apart = component != np.bincount(component).argmax()
    is_unnamed = np.array([not name for name in graph.names or graph.ids])
    return int((abs(degree - 6) + 100 * is_unnamed + 10_000 * is_apart).argmin())


def start_for(graph: Graph, node: int) -> int:
    """Return the node from which to grow a portion that holds `node`.

    That is the typical node wherever possible, so that many nodes share one portion.
    """
    return typical_node(graph) if node in portion_rows(graph, typical_node(graph)) else node


@derived
def portion_rows(graph: Graph, start: int) -> np.ndarray:
    """Return the rows of the nodes nearest to `start`, ascending, or all rows of a small graph."""
    if graph.num_nodes <= MAX_NODES and graph.num_links <= MAX_LINKS:
        return np.arange(graph.num_nodes)
    adjacency = adjacency_matrix(graph)
    nearest = csgraph.breadth_first_order(adjacency, start, return_predecessors=False)[:MAX_NODES]
    links_so_far = sparse.tril(adjacency[nearest][:, nearest]).sum(axis=1).cumsum()
    return np.sort(nearest[links_so_far <= MAX_LINKS])


def portion(graph: Graph, start: int) -> Graph:
    """Return the subgraph of the nodes nearest to `start`, or the whole graph if it is small."""
    rows = portion_rows(graph, start)
    if len(rows) == graph.num_nodes:
        return graph
    splits = graph.public_splits
    return replace(
        graph,
        ids=tuple(graph.ids[row] for row in rows),
        features=graph.features[rows],
        labels=graph.labels[rows],
        links=np.searchsorted(rows, graph.links[:, np.isin(graph.links, rows).all(axis=0)]),
        names=None,
        public_splits=None if splits is None else splits[:, rows],
        positions=None,
    )
