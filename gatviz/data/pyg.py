"""Graphs from PyTorch Geometric's `Data`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse

from gatviz.data.graph import MAX_CLASSES, UNLABELLED, Graph
from gatviz.data.splits import TEST, TRAIN, VAL
from gatviz.errors import InputError


def from_pyg(data: Any, *, names: Iterable[object] | None = None) -> Graph:
    """A Graph from a PyG `Data` with one class per node in `y`; a negative class is unknown.

    Ids are "0", "1", ... or the given names. The masks become the "public" split. Without `x`,
    each node gets a one-hot feature of its own.
    """
    from torch_geometric.data import Data

    if not isinstance(data, Data):
        raise InputError(
            f"from_pyg takes one torch_geometric.data.Data, not a {type(data).__name__}. "
            "From a data set, pass dataset[0]."
        )
    if data.edge_index is None:
        raise InputError("The data has no edge_index. Give its links as a [2, E] tensor.")
    labels = _labels(data.y)
    count = len(labels)
    ids = tuple(map(str, range(count) if names is None else names))
    if len(ids) != count:
        raise InputError(f"There are {count} labels in y but {len(ids)} names. Give one a node.")
    return Graph(
        title="The graph",
        ids=ids,
        classes=tuple(map(str, range(labels.max() + 1))),
        features=sparse.eye_array(count) if data.x is None else _features(data.x),
        labels=labels,
        links=data.edge_index.cpu().numpy(),
        public_splits=_public_splits(data, count),
    )


def _features(x: Any) -> Any:
    import torch

    x = x.detach().cpu().float()
    if x.dim() not in (1, 2) or x.numel() == 0:
        raise InputError(f"x must have the shape [nodes, features], not {list(x.shape)}.")
    if x.layout == torch.strided:
        return x.reshape(len(x), -1).numpy()
    x = x.to_sparse_coo().coalesce()
    return sparse.coo_array((x.values().numpy(), tuple(x.indices().numpy())), shape=x.shape)


def _labels(y: Any) -> np.ndarray:
    cure = "Put one whole class number for each node in y, and -1 where it is unknown."
    if y is None:
        raise InputError(f"The data has no y. {cure}")
    values = y.detach().cpu().double().numpy()
    if values.ndim == 0 or values.size != len(values):
        raise InputError(f"y has the shape {list(values.shape)}. {cure}")
    values = np.where(values >= 0, values, UNLABELLED).ravel()
    if (values == UNLABELLED).all():
        raise InputError(f"No node has a class. {cure}")
    if values.max() >= MAX_CLASSES or (values != values.round()).any():
        raise InputError(f"y holds values that are not classes 0 to {MAX_CLASSES - 1}. {cure}")
    return values.astype(np.int64)


def _public_splits(data: Any, count: int) -> np.ndarray | None:
    masks = {}
    for code, key in ((TRAIN, "train_mask"), (VAL, "val_mask"), (TEST, "test_mask")):
        if key in data:
            mask = data[key].cpu().numpy()
            if mask.ndim not in (1, 2) or len(mask) != count or not np.isin(mask, (0, 1)).all():
                raise InputError(f"{key} must hold true or false for each of the {count} nodes.")
            masks[code] = mask.reshape(count, -1).T.astype(np.int8)  # [S, N]
    if TRAIN not in masks:
        return None
    if len({len(mask) for mask in masks.values()} - {1}) > 1:
        raise InputError("The masks hold different numbers of splits. Give each the same.")
    if np.max(sum(masks.values())) > 1:
        raise InputError("Some nodes are in two masks. Put each in at most one.")
    return np.asarray(sum(code * mask for code, mask in masks.items()), dtype=np.int8)
