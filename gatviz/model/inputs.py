"""A graph's features and edges as tensors on one device."""

from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from gatviz.data.edges import Edges
from gatviz.data.graph import Features

CPU = torch.device("cpu")


class EdgeTensors(NamedTuple):
    """`Edges` on a device: sorted by target, then by source."""

    source: Tensor  # [E]
    target: Tensor  # [E]
    offsets: Tensor  # [N + 1]
    visible: Tensor | None = None  # [E] false where DropEdge hides an edge in this step

    @property
    def num_nodes(self) -> int:
        return len(self.offsets) - 1


class SparseRows(NamedTuple):
    """A sparse [N, F] matrix, indexed by row for the product and by column for its gradient."""

    values: Tensor  # [nnz]
    columns: Tensor  # [nnz]
    row_offsets: Tensor  # [N + 1]
    by_column: Tensor  # [nnz] the order of the values in the transpose
    rows_by_column: Tensor  # [nnz]
    column_offsets: Tensor  # [F + 1]


def indices(array: np.ndarray, device: torch.device) -> Tensor:
    return torch.tensor(np.ascontiguousarray(array), dtype=torch.int64, device=device)


def edge_tensors(edges: Edges, device: torch.device) -> EdgeTensors:
    source, target = indices(edges.source, device), indices(edges.target, device)
    return EdgeTensors(source, target, indices(edges.offsets, device))


def feature_tensor(features: Features, device: torch.device) -> Tensor | SparseRows:
    if isinstance(features, np.ndarray):
        return torch.tensor(features, device=device)
    numbered = (np.arange(features.nnz), features.indices, features.indptr)
    transpose = sparse.csr_array(numbered, shape=features.shape).tocsc()
    parts = features.indices, features.indptr, transpose.data, transpose.indices, transpose.indptr
    values = torch.tensor(features.data, device=device)
    return SparseRows(values, *(indices(part, device) for part in parts))
