"""Which nodes and edges a neighbourhood's figure shows, and where. No head or K changes that."""

from dataclasses import dataclass

import numpy as np

from gatviz.data.edges import Edges
from gatviz.data.graph import Graph

MAX_RING_NODES = 400


@dataclass(frozen=True, eq=False)
class Shape:
    nodes: np.ndarray  # [n] rows of the graph, the centre first
    positions: np.ndarray  # [n, 2] from -1 to 1
    rows: np.ndarray  # [e] rows of the edge list, between nodes that are shown
    radius: float  # of a node, in the units of the positions
    edges_left_out: int  # with the nodes that a full ring has no room for

    def place_of(self, nodes: np.ndarray) -> np.ndarray:
        """Where rows of the graph stand in `self.nodes`."""
        order = self.nodes.argsort()
        return order[np.searchsorted(self.nodes, nodes, sorter=order)]


def neighbourhood(graph: Graph, edges: Edges, centre: int, hops: int) -> Shape:
    """The centre, its sources in a ring by class, and behind each of them its own sources."""
    sources = np.setdiff1d(edges.source[edges.into(centre)], centre)
    inner = _thinned(sources[np.argsort(graph.labels[sources], kind="stable")])
    listeners = np.append(centre, inner if hops == 2 else inner[:0])
    rows = np.isin(edges.target, listeners).nonzero()[0]

    parent_of: dict[int, int] = {}
    for place, node in enumerate(listeners[1:]):
        for source in np.setdiff1d(edges.source[edges.into(node)], [centre, *sources]):
            parent_of.setdefault(source, place)
    outer = _thinned(np.array(list(parent_of), dtype=int))
    parent = np.array([parent_of[node] for node in outer], dtype=int)

    nodes = np.concatenate([[centre], inner, outer])
    shown = rows[np.isin(edges.source[rows], nodes)]
    radius = min(0.11, 1.6 / max(len(inner), len(outer), 1) ** 0.85)
    positions = np.vstack([[0, 0], _rings(len(inner), parent)])
    return Shape(nodes, positions, shown, radius, len(rows) - len(shown))


def _rings(inner: int, parent: np.ndarray) -> np.ndarray:
    """[inner + outer, 2] from `parent`, [outer] the inner node behind which each one stands."""
    # Each inner node gets an arc as wide as its family needs. A gap on top holds the self-loop.
    children = np.bincount(parent, minlength=inner)
    arc = 1 + np.sqrt(children)
    gap = max(arc.sum() / 14, 1)
    start = gap / 2 + arc.cumsum() - arc
    birth_order = np.arange(len(parent)) - (children.cumsum() - children)[parent]
    along = [start + arc / 2, start[parent] + arc[parent] * (birth_order + 0.5) / children[parent]]
    angle = 2 * np.pi * np.concatenate(along) / (arc.sum() + gap)
    distance = np.repeat([0.55 if len(parent) else 1, 1], [inner, len(parent)])
    return distance[:, None] * np.stack([np.sin(angle), np.cos(angle)], axis=1)


def _thinned(nodes: np.ndarray) -> np.ndarray:
    places = np.linspace(0, len(nodes) - 1, min(len(nodes), MAX_RING_NODES))
    return nodes[places.round().astype(int)]
