"""The arguments that a recorded model was called with, and how a what-if edits them."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatviz.data.pyg import edge_list
from gatviz.errors import InputError
from gatviz.recording.calling import cloned_data
from gatviz.recording.operations import with_tensors
from gatviz.recording.wrappers import advice_on_form

PROBE_LINKS = 20_000  # A graph with more links than this gets a thinner one to probe the model.
NO_LINKS = np.empty((2, 0), np.int64)
_UNKNOWN = object()  # marks a value that has no row for a new edge or node


class Change(NamedTuple):
    """An edit of the inputs. Links are [2, L], source and target, as the model's input has them."""

    num_nodes: int  # afterwards
    cut: np.ndarray
    added: np.ndarray
    rows: dict[int, np.ndarray]  # by node: [F] its features, if they differ or it is new


@dataclass(frozen=True)
class Inputs:
    data: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    num_nodes: int

    def advice_on_form(self) -> str:
        return advice_on_form((*self.args, *self.kwargs.values()), self.num_nodes)

    def cloned(self) -> "Inputs":
        args, kwargs = cloned(self.args), cloned(self.kwargs)
        return replace(self, data=cloned_data(self.data), args=args, kwargs=kwargs)

    def thinned(self, node: int) -> "Inputs":
        """Return these inputs with a sample of the links, which has all that touch this node.

        If there are few links, or they are not in an edge_index, return the same object.
        """
        if "edge_index" not in self.data or self.data.edge_index.shape[1] <= PROBE_LINKS:
            return self
        editor = _Editor(self, Change(self.num_nodes, NO_LINKS, NO_LINKS, {}))
        editor.stays = (self.data.edge_index == node).any(dim=0)
        editor.stays[: PROBE_LINKS // 10] = True
        return self._edited_by(editor)[0]

    def with_x(self, x: Tensor) -> "Inputs":
        data = copy(self.data)
        data.x = x
        return replace(self, data=data)

    def without(self, names: list[str]) -> "Inputs":
        data = copy(self.data)
        for name in names:
            del data[name]
        return replace(self, data=data)

    def changed(self, change: Change) -> tuple["Inputs", list[str]]:
        """Return the edited inputs, and the names of the attributes that had to leave the data.

        An attribute leaves if it has a value for each edge or node, and a new one has no such
        value.
        """
        return self._edited_by(_Editor(self, change))

    def _edited_by(self, editor: "_Editor") -> tuple["Inputs", list[str]]:
        change = editor.change
        args = tuple(map(editor.edited, self.args))
        kwargs = {name: editor.edited(value) for name, value in self.kwargs.items()}
        if any(value is _UNKNOWN for value in (*args, *kwargs.values())):
            raise InputError(
                "The model was passed a value for each edge or node, and a new one has none. Add "
                "it to the data, and record the model again."
            )
        data = copy(self.data)
        for name, value in self.data:
            data[name] = editor.features(value) if name == "x" else editor.edited(value)
        if "num_nodes" in data:
            data.num_nodes = change.num_nodes
        unknown = [name for name, value in data if value is _UNKNOWN]
        return Inputs(data, args, kwargs, change.num_nodes).without(unknown), unknown


class _Editor:
    def __init__(self, inputs: Inputs, change: Change) -> None:
        self.count, self.change = inputs.num_nodes, change
        self.links = inputs.data.edge_index if "edge_index" in inputs.data else None
        if self.links is not None:
            self.stays, self.new = self._plan(self.links)

    def features(self, x: Tensor) -> Tensor:
        if not self.change.rows:
            return x
        edited = x.new_zeros((self.change.num_nodes, *x.shape[1:]), layout=torch.strided)
        edited[: self.count] = x.to_dense()
        for node, row in self.change.rows.items():
            edited[node] = torch.tensor(row).reshape(x.shape[1:])
        return edited if x.layout == torch.strided else edited.to_sparse(layout=x.layout)

    def edited(self, value: Any) -> Any:
        if not isinstance(value, Tensor) or value.dim() == 0:
            return value
        if self._is_edge_index(value):
            return torch.cat([value[:, self.stays], self.new.to(value)], dim=1)
        if (links := self._links_in_matrix(value)) is not None:
            return self._matrix(value, links)
        if len(value) == self.count:
            return value if self.change.num_nodes == self.count else _UNKNOWN
        if self.links is not None and len(value) == self.links.shape[1]:
            return _UNKNOWN if self.new.numel() else value[self.stays.to(value.device)]
        return value

    def _plan(self, links: Tensor) -> tuple[Tensor, Tensor]:
        """Return a mask [E] of the links that stay, and the links [2, L] to append."""
        change = self.change
        cut, added = (torch.tensor(x, device=links.device) for x in (change.cut, change.added))
        keys, cut_keys = (x[1].long() * change.num_nodes + x[0] for x in (links, cut))
        if len(links[0, links[0] == links[1]].unique()) == self.count:  # all have self-loops
            loops = torch.arange(self.count, change.num_nodes, device=links.device)
            added = torch.cat([added, loops.expand(2, -1)], dim=1)
        return ~torch.isin(keys, cut_keys), added

    def _is_edge_index(self, value: Tensor) -> bool:
        is_alike = self.links is not None and value.shape == self.links.shape
        return is_alike and not value.is_floating_point() and value.layout == torch.strided

    def _links_in_matrix(self, value: Tensor) -> Tensor | None:
        """Return the links of an adjacency matrix of zeros and ones, or else None."""
        if value.shape[-2:] != (self.count,) * 2 or value.numel() != self.count**2:
            return None
        is_dense = value.layout == torch.strided
        links, values = edge_list(value.reshape(self.count, -1).to_sparse() if is_dense else value)
        assert values is not None
        return links if (values[links[0] != links[1]] == 1).all() else None

    def _matrix(self, matrix: Tensor, links: Tensor) -> Tensor:
        stays, new = self._plan(links)
        size = (self.change.num_nodes,) * 2
        if matrix.layout != torch.strided:
            entries = torch.cat([links[:, stays], new], dim=1).flip(0)
            ones = torch.ones(entries.shape[1], dtype=matrix.dtype, device=matrix.device)
            edited = torch.sparse_coo_tensor(entries, ones, size, check_invariants=True)
            return edited.coalesce().to_sparse(layout=matrix.layout)
        edited = matrix.new_zeros(*matrix.shape[:-2], *size)
        edited[..., : self.count, : self.count] = matrix
        edited[..., links[1, ~stays], links[0, ~stays]] = 0
        edited[..., new[1], new[0]] = 1
        return edited


def cloned(value: Any) -> Any:
    return with_tensors(value, lambda tensor: tensor.detach().clone())
