"""Lays the nodes out on the map. Only the links decide where they go, never the classes."""

import hashlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from scipy import sparse

from gatviz.data import archive, disk
from gatviz.data.derived import derived
from gatviz.data.edges import adjacency_matrix
from gatviz.data.graph import Graph

SMALL_GRAPH = 400  # up to this many nodes, a spring layout is quick and clearer than t-SNE
LARGE_GRAPH = 30_000  # with more nodes than this, t-SNE takes too long


def known_positions(graph: Graph) -> np.ndarray | None:
    """Return the positions [N, 2] that ship with the graph or were computed before, or None."""
    if graph.positions is not None:
        return graph.positions
    # Up to version 0.3, a stored layout was named after the whole graph.
    for name in (graph.fingerprint, _hash_of_links(graph)):
        with suppress(*archive.DAMAGE):
            return archive.read(_cache_path(name))[1]["positions"]
    return None


def ensure_positions(graph: Graph) -> np.ndarray:
    """Return the positions [N, 2], and compute and store them if they are not known yet."""
    if (positions := known_positions(graph)) is None:
        positions = compute_positions(graph)
        archive.keep(_cache_path(_hash_of_links(graph)), ({}, {"positions": positions}))
    return positions


def compute_positions(graph: Graph) -> np.ndarray:
    """Return positions [N, 2] within the square from -1 to 1."""
    count, adjacency = graph.num_nodes, adjacency_matrix(graph)
    if count > LARGE_GRAPH:
        return _rescaled(_smoothed(adjacency)).astype(np.float32)
    if count <= SMALL_GRAPH or adjacency.nnz == 0:
        place = _spring_layout
    elif find_spec("openTSNE"):
        place = _tsne
    else:  # openTSNE is not installed where it has no wheel
        place = _smoothed
    return _rescaled(_separate(_rescaled(place(adjacency)))).astype(np.float32)


def _cache_path(name: str) -> Path:
    return disk.cache_folder() / "layouts" / f"{name[:32]}.npz"


@derived
def _hash_of_links(graph: Graph) -> str:
    """Return a hash of all that the layout depends on, so graphs with equal links share one."""
    return hashlib.sha256(np.append(graph.num_nodes, graph.pair_keys).data).hexdigest()


def _spring_layout(adjacency: sparse.csr_array) -> np.ndarray:
    import networkx as nx

    placed = nx.spring_layout(nx.from_scipy_sparse_array(adjacency), seed=0, method="energy")
    return np.array([placed[node] for node in range(adjacency.shape[0])])


def _tsne(adjacency: sparse.csr_array) -> np.ndarray:
    """Run t-SNE with the links as affinities, which draws communities as separate clusters."""
    from openTSNE import TSNE
    from openTSNE.affinity import PrecomputedAffinities

    walk = sparse.diags_array(1 / np.maximum(adjacency.sum(axis=1), 1)) @ adjacency
    affinities = PrecomputedAffinities(sparse.csr_matrix(walk + walk.T))
    start = np.random.default_rng(0).normal(scale=1e-4, size=(adjacency.shape[0], 2))
    # More steps, or a finer approximation (a lower theta), take longer and are no clearer.
    tsne = TSNE(early_exaggeration_iter=150, n_iter=150, exaggeration=1.5, theta=1, random_state=0)
    return _fill_disc(np.asarray(tsne.fit(affinities=affinities, initialization=start)))


def _smoothed(adjacency: sparse.csr_array, rounds: int = 60) -> np.ndarray:
    """Return a rough spectral layout, by moving random points towards their neighbours' mean."""
    degree = adjacency.sum(axis=1)[:, None]
    positions = np.random.default_rng(0).normal(size=(len(degree), 2))
    for _ in range(rounds):
        positions = (positions + adjacency @ positions) / (1 + degree)
        positions = positions.argsort(axis=0).argsort(axis=0) / len(degree) - 0.5
    return _fill_disc(positions)


def _fill_disc(positions: np.ndarray) -> np.ndarray:
    """Even out the distances from the centre, since t-SNE throws unlinked nodes far away."""
    centred = positions - np.median(positions, axis=0)
    radius = np.linalg.norm(centred, axis=1)
    even = np.sqrt((radius.argsort().argsort() + 1) / len(radius))
    return centred * (even / np.maximum(radius, 1e-9))[:, None]


def _separate(positions: np.ndarray, rounds: int = 80) -> np.ndarray:
    """Nudge apart nodes that lie on one another, so that each can be clicked."""
    from scipy.spatial import KDTree

    gap = 1.1 / np.sqrt(len(positions))
    positions = positions + np.random.default_rng(0).normal(scale=gap / 10, size=positions.shape)
    for _ in range(rounds):
        distance, nearest = KDTree(positions).query(positions, k=range(2, 8))  # [N, 6]
        away = positions[:, None] - positions[np.minimum(nearest, len(positions) - 1)]
        overlap = np.maximum(gap / np.maximum(distance, 1e-9) - 1, 0)
        positions += 0.3 * (away * overlap[..., None]).sum(axis=1)
    return positions


def _rescaled(positions: np.ndarray) -> np.ndarray:
    """Centre the positions, and scale them to fit the square from -1 to 1."""
    centred = positions - (positions.min(axis=0) + positions.max(axis=0)) / 2
    return centred / max(np.abs(centred).max(), 1e-9)
