"""Which nodes and edges a scene shows, and where. Layer, head, K and model never change that."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from gatviz.analysis.collapse import embedding
from gatviz.data.edges import Edges
from gatviz.data.graph import Graph
from gatviz.runs.run import Run

MAX_MAP_NODES = 20_000
MAX_MAP_EDGES = 120_000
EMBEDDING_SCALE = 0.65  # the same for every layer; it leaves room for rows longer than usual
MAX_RING_NODES = 400  # in each ring of a neighbourhood


@dataclass(frozen=True, eq=False)
class Shape:
    graph: Graph
    edges: Edges
    nodes: np.ndarray  # [n] rows of the graph
    positions: np.ndarray  # [n, 2] from -1 to 1
    rows: np.ndarray  # [e] rows of the edge list, between nodes that are shown
    radius: float  # of a node, in the units of the positions
    total_nodes: int  # that belong here, shown or not
    total_edges: int
    name: str  # shapes of one name share a camera
    is_map: bool

    def place_of(self, nodes: np.ndarray) -> np.ndarray:
        """Where rows of the graph stand in `self.nodes`; -1 for those not shown."""
        place = np.full(self.graph.num_nodes, -1)
        place[self.nodes] = np.arange(len(self.nodes))
        return place[nodes]


def sample_nodes(graph: Graph, limit: int) -> np.ndarray:
    """Every node, or a fixed random sample of a large graph."""
    if graph.num_nodes <= limit:
        return np.arange(graph.num_nodes)
    return np.sort(np.random.default_rng(0).choice(graph.num_nodes, limit, replace=False))


@lru_cache(maxsize=8)
def whole_graph(graph: Graph, edges: Edges) -> Shape:
    assert graph.positions is not None
    nodes = sample_nodes(graph, MAX_MAP_NODES)
    rows = (np.isin(edges.source, nodes) & np.isin(edges.target, nodes)).nonzero()[0]
    if len(rows) > MAX_MAP_EDGES:
        rows = np.sort(np.random.default_rng(0).choice(rows, MAX_MAP_EDGES, replace=False))
    radius = min(0.5 / len(nodes) ** 0.5, 0.06)
    totals = graph.num_nodes, len(edges)
    return Shape(
        graph, edges, nodes, graph.positions[nodes], rows, radius, *totals, graph.fingerprint, True
    )


@lru_cache(maxsize=8)
def embedded(run: Run, layer: int) -> Shape:
    """The map's nodes where a layer's output puts them, without edges."""
    whole = whole_graph(run.graph, run.trace.edges)
    positions = EMBEDDING_SCALE * embedding(run.trace.layers[layer - 1].hidden)[whole.nodes]
    return replace(whole, positions=positions, rows=whole.rows[:0], total_edges=0, name="embedding")


@lru_cache(maxsize=16)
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

    # Each inner node gets an arc as wide as its family needs. A gap on top holds the self-loop.
    children = np.bincount(parent, minlength=len(inner))
    arc = 1 + np.sqrt(children)
    gap = max(arc.sum() / 14, 1)
    start = gap / 2 + arc.cumsum() - arc
    birth_order = np.arange(len(outer)) - (children.cumsum() - children)[parent]
    along = [start + arc / 2, start[parent] + arc[parent] * (birth_order + 0.5) / children[parent]]
    angle = 2 * np.pi * np.concatenate(along) / (arc.sum() + gap)
    distance = np.repeat([0.55 if len(outer) else 1, 1], [len(inner), len(outer)])
    ring = distance[:, None] * np.stack([np.sin(angle), np.cos(angle)], axis=1)

    nodes = np.concatenate([[centre], inner, outer])
    shown = rows[np.isin(edges.source[rows], nodes)]
    radius = min(0.11, 1.6 / max(len(inner), len(outer), 1) ** 0.85)
    totals = 1 + len(sources) + len(parent_of), len(rows)
    name = f"{graph.fingerprint} {centre} {hops}"
    return Shape(
        graph, edges, nodes, np.vstack([[0, 0], ring]), shown, radius, *totals, name, False
    )


def _thinned(nodes: np.ndarray) -> np.ndarray:
    return nodes[
        np.linspace(0, len(nodes) - 1, min(len(nodes), MAX_RING_NODES)).round().astype(int)
    ]
