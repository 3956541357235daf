"""Turns a graph's links into the directed edges that messages flow along."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from gatviz.config import Config, has_self_loops
from gatviz.data.derived import derived
from gatviz.errors import InputError

if TYPE_CHECKING:  # Graph.to_pyg uses this module, so it must not import graph.py when it runs
    from gatviz.data.graph import Graph


@dataclass(frozen=True, eq=False)
class Edges:
    """Distinct directed edges, sorted by target and then by source.

    Every per-edge array in the project follows this one order.
    """

    num_nodes: int
    source: np.ndarray  # [E]
    target: np.ndarray  # [E]
    added: np.ndarray  # [E] true where the link is not the graph's own

    @classmethod
    def from_keys(cls, num_nodes: int, own: np.ndarray, added: np.ndarray) -> Edges:
        """Return the edges for the graph's `own` keys and the `added` ones. See `edge_keys`."""
        keys = distinct(np.concatenate([own, added]))
        target, source = np.divmod(keys, num_nodes)
        return cls(num_nodes, source, target, ~np.isin(keys, own))

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def keys(self) -> np.ndarray:
        return self.target * self.num_nodes + self.source

    @cached_property
    def offsets(self) -> np.ndarray:
        """[N + 1]: the edges into node i are those from offsets[i] to offsets[i + 1]."""
        return np.searchsorted(self.target, np.arange(self.num_nodes + 1))

    @cached_property
    def in_degree(self) -> np.ndarray:
        return np.diff(self.offsets)

    @cached_property
    def is_loop(self) -> np.ndarray:
        return self.source == self.target

    @property
    def is_mutual(self) -> bool:
        """Whether every edge has its reverse."""
        return np.array_equal(self.keys, np.sort(self.source * self.num_nodes + self.target))

    @property
    def arrays(self) -> dict[str, np.ndarray]:
        return {"source": self.source, "target": self.target, "added": self.added}

    def into(self, node: int) -> slice:
        """Return the rows of the edges into this node."""
        return slice(self.offsets[node], self.offsets[node + 1])

    def into_all(self, nodes: np.ndarray) -> np.ndarray:
        """Return the rows of the edges into these nodes, in the order of the nodes."""
        starts, degrees = self.offsets[nodes], self.in_degree[nodes]
        return np.arange(degrees.sum()) + np.repeat(starts - (degrees.cumsum() - degrees), degrees)

    def with_nodes(self, count: int, self_loops: bool) -> Edges:
        """Return the same edges among `count` nodes. The new nodes come last."""
        if count == self.num_nodes:
            return self
        loops = np.arange(self.num_nodes, count if self_loops else 0)
        source, target = np.append(self.source, loops), np.append(self.target, loops)
        return Edges(count, source, target, np.append(self.added, np.zeros(len(loops), bool)))

    def count_outside(self, other: Edges, is_mutual: bool) -> int:
        """Count the links that `other` lacks. A mutual link is two edges, and counts once."""
        is_outside = ~np.isin(self.keys, other.keys)
        return int((is_outside & (self.source <= self.target) if is_mutual else is_outside).sum())

    def matrix(self, values: np.ndarray) -> sparse.csr_array:
        """Return the values [E] as a sparse matrix [target, source]."""
        shape = (self.num_nodes, self.num_nodes)
        return sparse.csr_array((values, self.source, self.offsets), shape=shape, copy=True)

    def sum_by_target(self, values: np.ndarray) -> np.ndarray:
        """Return [N], the sum of the values [E] over the edges into each node."""
        return np.bincount(self.target, weights=values, minlength=self.num_nodes)


@derived
def adjacency_matrix(graph: Graph) -> sparse.csr_array:
    """Return the symmetric [N, N] matrix with a 1 for each pair of linked nodes, without loops."""
    count = graph.num_nodes
    pairs = np.divmod(graph.pair_keys, count)
    upper = sparse.csr_array((np.ones(len(pairs[0]), np.int32), pairs), shape=(count, count))
    return upper + upper.T


def distinct(keys: np.ndarray) -> np.ndarray:
    """Return what np.unique would for keys from 0 up. NumPy's hashing is many times slower."""
    keys = np.sort(keys)
    return keys[np.diff(keys, prepend=-1) > 0]


def edge_keys(links: np.ndarray, num_nodes: int, direction: str) -> np.ndarray:
    """Return one number, target * N + source, for each edge that the links [2, L] give."""
    source, target = links
    forward, reverse = target * num_nodes + source, source * num_nodes + target
    keys = {"forward": [forward], "reverse": [reverse], "both": [forward, reverse]}
    return np.concatenate(keys[direction])


def build_edges(graph: Graph, config: Config) -> Edges:
    """Return the edges under the config's `links`, `direction`, `self_loops` and `noise`.

    Self-loops among the graph's own links never count.
    """
    count = graph.num_nodes
    loops = np.arange(count if has_self_loops(config) else 0) * (count + 1)
    if not config.links:
        return Edges.from_keys(count, loops, added=loops[:0])
    own = edge_keys(graph.links[:, graph.links[0] != graph.links[1]], count, config.direction)
    added = edge_keys(random_links(graph, config.noise, config.data_seed), count, config.direction)
    return Edges.from_keys(count, np.concatenate([own, loops]), added)


def random_links(graph: Graph, ratio: float, seed: int) -> np.ndarray:
    """Return [2, ratio * links] distinct random links between nodes that are not linked yet."""
    count, wanted = graph.num_nodes, round(ratio * graph.num_links)
    if wanted == 0:
        return np.empty((2, 0), dtype=np.int64)
    free = count * (count - 1) // 2 - graph.num_links
    if wanted > free:
        raise InputError(
            f"noise={ratio:g} asks for {wanted} new links, but only {free} pairs of nodes are "
            "unlinked. Lower the noise."
        )
    # Number the pairs low < high row by row, then skip the numbers that are taken.
    row_start = np.concatenate([[0], np.cumsum(np.arange(count - 1, 0, -1))])
    low, high = np.divmod(graph.pair_keys, count)
    taken = row_start[low] + high - low - 1
    rng = np.random.default_rng([seed, 1])
    picks = rng.choice(free, wanted, replace=False)
    picks += np.searchsorted(taken - np.arange(len(taken)), picks, side="right")
    low = np.searchsorted(row_start, picks, side="right") - 1
    high = picks - row_start[low] + low + 1
    return np.where(rng.random(wanted) < 0.5, [low, high], [high, low])
