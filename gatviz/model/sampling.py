"""Random draws for the margin losses and DropEdge. Each takes a fixed time, with no retries."""

from functools import partial
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from gatviz.data.edges import Edges
from gatviz.data.pairs import Grouped, class_relations
from gatviz.model.inputs import indices

MAX_PAIRS = 1024  # for one target in one step
MASS_UNIT = 2**-20  # importance is counted in whole units, so that sums are exact


def below(limits: Tensor, random: Generator) -> Tensor:
    """Draw, for each limit, a whole number from 0 to limit - 1."""
    draw = partial(torch.randint, size=limits.shape, generator=random, device=limits.device)
    if limits.device.type == "mps":  # where torch 2.11 draws in 32 bits, whatever the type
        return (draw(2**20) * 2**40 + draw(2**20) * 2**20 + draw(2**20)) % limits
    return draw(2**62) % limits


class _Line(NamedTuple):
    """All the targets' lines of nodes, laid end to end. `NegativeSampler` explains the method."""

    gaps: Tensor  # [X] where each excluded node was
    removed: Tensor  # [X + 1] the mass cut out before each gap
    origin: Tensor  # [P] where a target's line began before the gaps were closed
    start: Tensor  # [P] where it begins now
    length: Tensor  # [P]

    def draw(self, random: Generator) -> Tensor:
        point = self.start + below(self.length, random)
        passed = torch.searchsorted(self.gaps, point, right=True)
        return point + self.removed.index_select(0, passed) - self.origin


class NegativeSampler:
    """Draws a negative for each target: a node that is neither the target nor one of its sources.

    Imagine the nodes laid along a line, each taking a length equal to its mass. Cut out the
    target's excluded nodes and close the gaps. A uniform point on this shorter line picks an
    allowed node, so no draw is ever rejected. Adding back the gaps before the point gives that
    node's number.

    In a batch of graphs, `spans` [2, N] gives the range of nodes that each node may draw from.
    """

    def __init__(
        self,
        edges: Edges,
        targets: np.ndarray,
        device: torch.device,
        spans: np.ndarray | None = None,
    ) -> None:
        count = edges.num_nodes
        excluded = Edges.from_keys(count, edges.keys, np.arange(count) * (count + 1))
        self.targets = indices(targets, device)  # [P]
        self._spans = indices(
            np.array([[0], [count]]) if spans is None else spans[:, targets], device
        )
        self._owner = indices(excluded.target, device)  # [X]
        self._excluded = indices(excluded.source, device)  # [X]
        self._offsets = indices(excluded.offsets, device)  # [N + 1]
        self._uniform_line = self._line(torch.ones(count, dtype=torch.int64, device=device))

    def uniform(self, random: Generator) -> Tensor:
        return self._uniform_line.draw(random)

    def weighted(self, importance: Tensor, random: Generator) -> Tensor:
        """Draw in proportion to importance [N].

        Every node gets one extra unit, so no line is empty.
        """
        mass = (importance.nan_to_num(0, 0, 0) / MASS_UNIT).long() + 1
        return torch.searchsorted(mass.cumsum(0), self._line(mass).draw(random), right=True)

    def _line(self, mass: Tensor) -> _Line:
        total = mass.sum()
        removed = F.pad(mass[self._excluded].cumsum(0), (1, 0))
        gaps = self._owner * total + (mass.cumsum(0) - mass)[self._excluded] - removed[:-1]
        before, after = (removed[self._offsets[self.targets + end]] for end in (0, 1))
        origin = self.targets * total
        low, high = F.pad(mass.cumsum(0), (1, 0))[self._spans]
        return _Line(gaps, removed, origin, origin + low - before, high - low - (after - before))


class ClassPairs:
    """The class loss's pairs: one edge from the target's own class and one from another class.

    A target uses all its pairs. A hub with more than MAX_PAIRS gets a fresh sample at each draw.
    """

    def __init__(self, edges: Edges, known: np.ndarray, device: torch.device) -> None:
        same, other = (Grouped.of(mask, edges) for mask in class_relations(edges, known))
        pairs = same.size * other.size  # [N]
        used = np.minimum(pairs, MAX_PAIRS)
        target = np.repeat(np.arange(edges.num_nodes), used)  # [P]
        number = np.arange(len(target)) - (used.cumsum() - used)[target]
        self._fixed = [
            indices(same.edges[same.start[target] + number // other.size[target]], device),
            indices(other.edges[other.start[target] + number % other.size[target]], device),
        ]
        at_hub = (pairs[target] > MAX_PAIRS).nonzero()[0]
        self._at_hub = indices(at_hub, device)
        hubs = target[at_hub]
        self._pools = [
            [indices(part, device) for part in (side.edges, side.start[hubs], side.size[hubs])]
            for side in (same, other)
        ]

    def __len__(self) -> int:
        return len(self._fixed[0])

    def draw(self, random: Generator) -> list[Tensor]:
        """Return the same-class edge [P] and the other-class edge [P] of each pair."""
        if len(self._at_hub) == 0:
            return self._fixed
        return [
            fixed.index_copy(0, self._at_hub, pool[start + below(count, random)])
            for fixed, (pool, start, count) in zip(self._fixed, self._pools, strict=True)
        ]


class DropEdge:
    """Hides each link with probability `rate`, in both directions at once, and never a self-loop.

    Rong et al., "DropEdge", arXiv 1907.10903.
    """

    def __init__(self, edges: Edges, rate: float, device: torch.device) -> None:
        low, high = np.sort([edges.source, edges.target], axis=0)
        links, link_of_edge = np.unique(low * edges.num_nodes + high, return_inverse=True)
        self.rate, self._num_links = rate, len(links)
        self._link_of_edge = indices(link_of_edge, device)  # [E]
        self._is_loop = torch.tensor(edges.is_loop, device=device)  # [E]

    def draw(self, random: Generator) -> Tensor:
        """Return [E], which is true for the edges that stay visible in this step."""
        chance = torch.rand(self._num_links, generator=random, device=self._is_loop.device)
        return (chance.index_select(0, self._link_of_edge) >= self.rate) | self._is_loop
