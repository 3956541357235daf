"""A user's edges, made ready for attention on their own device.

They keep the order they came in, on which PyG's explainers rely. An edge that does not count is
masked and never removed, so that no shape depends on a value and nothing waits for the device.
"""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from torch_geometric.utils import is_sparse
from torch_geometric.utils.loop import compute_loop_attr

from gatviz.data.pyg import edge_list
from gatviz.errors import InputError
from gatviz.model import plain
from gatviz.model.inputs import EdgeTensors


@dataclass(eq=False)
class Messages:
    source: Tensor  # [E]
    target: Tensor  # [E]
    attributes: Tensor | None  # [E, edge_dim]
    replaced: Tensor  # [E] true for a given loop, whose place an added one takes
    size: tuple[int, int]  # how many sources and targets there are
    keys: Tensor = field(init=False)  # [E] as `Edges.keys`
    order: Tensor = field(init=False)  # [E] by target, then by source

    def __post_init__(self) -> None:
        self.keys = self.target * self.size[0] + self.source
        self.order = (2 * self.keys + self.replaced.long()).argsort(stable=True)

    def counted(self) -> Tensor:
        """Return [E], false for a replaced loop and, without attributes, for a repeated edge."""
        if self.attributes is not None:
            return ~self.replaced
        keys = self.keys[self.order]
        return self._unsorted(keys.diff(prepend=keys[:1] - 1) > 0)

    def attend(self, scores: Tensor, top_k: int | None, renormalize: bool) -> tuple[Tensor, Tensor]:
        """Return the edges that top-K keeps and the weights, [E, H] each. -inf weighs 0."""
        target, scores = self.target[self.order], scores.index_select(0, self.order)
        offsets = torch.searchsorted(target, torch.arange(self.size[1] + 1, device=target.device))
        edges = EdgeTensors(self.source[self.order], target, offsets)
        kept = scores != -torch.inf
        if top_k is not None:
            kept = kept & plain.top_k(scores, edges, top_k)
        weights = plain.softmax(scores, edges, kept if renormalize else None) * kept
        return self._unsorted(kept), self._unsorted(weights)

    def as_adjacency(self, weights: Tensor, like: Any) -> Any:
        """Return the weights as GATv2Conv returns them for this kind of `adj_t`."""
        shape = self.size[1], self.size[0], weights.shape[1]
        ends = torch.stack([self.target, self.source])
        adj = torch.sparse_coo_tensor(ends, weights, shape, check_invariants=False).coalesce()
        if not isinstance(like, Tensor):
            return type(like).from_edge_index(adj.indices(), adj.values(), shape[:2])
        adj = adj.to_sparse(layout=like.layout)
        return adj, adj.values()

    def _unsorted(self, values: Tensor) -> Tensor:
        return torch.empty_like(values).index_copy(0, self.order, values)


def messages_of(
    adj: Any,
    attributes: Tensor | None,
    size: tuple[int, int],
    *,
    flow: str,
    add_self_loops: bool,
    fill_value: float | Tensor | str,
    device: torch.device,
) -> Messages:
    """Read an edge_index or a sparse adj_t between `size` sources and targets."""
    source, target, attributes = _read(adj, attributes, size, flow, device)
    if not add_self_loops:
        return Messages(source, target, attributes, torch.zeros_like(source).bool(), size)

    loops, is_loop = torch.arange(min(size), device=device), source == target
    if attributes is not None:  # as in PyG, a given loop's attributes fill nothing
        spare = size[1]
        ends = torch.stack([source, target.masked_fill(is_loop, spare)])
        filled = compute_loop_attr(ends, attributes, spare + 1, False, fill_value)
        attributes = torch.cat([attributes, filled[: len(loops)]])
    replaced = torch.cat([is_loop, is_loop.new_zeros(len(loops))])
    return Messages(
        torch.cat([source, loops]), torch.cat([target, loops]), attributes, replaced, size
    )


def _read(
    adj: Any, attributes: Tensor | None, size: tuple[int, int], flow: str, device: torch.device
) -> tuple[Tensor, Tensor, Tensor | None]:
    if is_sparse(adj) and flow == "target_to_source":
        raise InputError("A sparse adj_t cannot flow from target to source. Pass its transpose.")
    links, values = edge_list(adj)
    source, target = links.to(device)
    if flow == "target_to_source":
        source, target = target, source
    if source.is_cpu and not torch.compiler.is_compiling():  # elsewhere, looking would wait
        for end, count in zip((source, target), size, strict=True):
            if ((end < 0) | (end >= count)).any():
                raise InputError(f"edge_index must be [2, E], with nodes from 0 to {count - 1}.")

    if attributes is None and values is not None and values.dim() > 1:
        attributes = values
    if attributes is not None and attributes.dim() == 1:
        attributes = attributes[:, None]
    if attributes is not None and len(attributes) != len(source):
        raise InputError(f"edge_attr has {len(attributes)} rows, for {len(source)} edges.")
    return source, target, attributes
