"""Edges and sparse features, indexed for the kernels. An index is cached while its tensor lives."""

import weakref
from functools import cached_property

import numpy as np
from torch import Tensor
from torch.utils.weak import WeakIdKeyDictionary

from gatviz.model.fused import kernels
from gatviz.model.fused.autograd import array, unsigned
from gatviz.model.fused.chunks import share
from gatviz.model.fused.kernels import AHEAD, Entries, Groups
from gatviz.model.inputs import SparseRows

_PAIRS, _ENTRIES = WeakIdKeyDictionary(), WeakIdKeyDictionary()


class NodePairs:
    """Pairs of nodes, grouped by source or by target, so that each node's sum has one writer."""

    def __init__(self, source: Tensor, target: Tensor, nodes: int) -> None:
        self.made_for, self.nodes = weakref.ref(target), nodes
        self.source, self.target = (end.numpy().astype(np.uint32) for end in (source, target))

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def by_target(self) -> Groups:
        return self._grouped(self.target, self.source)

    @cached_property
    def by_source(self) -> Groups:
        return self._grouped(self.source, self.target)

    def _grouped(self, ends: np.ndarray, others: np.ndarray) -> Groups:
        offsets = np.zeros(self.nodes + 1, np.uint64)
        offsets[1:] = np.bincount(ends, minlength=self.nodes).cumsum()
        groups = Groups(offsets, *np.zeros((2, len(ends) + AHEAD), np.uint32))
        kernels.group(ends, others, offsets.copy(), groups)
        return groups


def pairs_of(source: Tensor, target: Tensor, nodes: int) -> NodePairs:
    pairs = _PAIRS.get(source)
    if pairs is None or pairs.made_for() is not target or pairs.nodes != nodes:
        pairs = _PAIRS[source] = NodePairs(source, target, nodes)
    return pairs


def entries_of(x: SparseRows) -> Entries:
    """Return the matrix without its zeros. After dropout, most of the stored values are zero."""
    entries = _ENTRIES.get(x.values)
    if entries is None:
        offsets, columns, values = unsigned(x.row_offsets), unsigned(x.columns), array(x.values)
        rows, count = len(offsets) - 1, len(values)
        starts, stops = np.empty((2, rows), np.uint64)
        entries = Entries(starts, stops, np.empty(count, np.uint32), np.empty(count, np.float32))
        share(kernels.leave_out_zeros, rows, count // 8, offsets, columns, values, entries)
        _ENTRIES[x.values] = entries
    return entries
