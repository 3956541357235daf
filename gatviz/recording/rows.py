"""Operations that reorder the rows of a tensor, and so number the nodes anew."""

from typing import Any, NamedTuple

import torch
from torch import Tensor

_GATHERS = {"index_select", "gather"}  # (source, dim, index)
_PUTS = {"index_copy", "index_add", "scatter", "scatter_add"}  # (into, dim, index, source)


class Moved(NamedTuple):
    source: Tensor  # [N, ...]
    rows: Tensor  # [N] row n of the result is this row of the source


def moved_rows(name: str, args: Any, count: int) -> Moved | None:
    """Return how this call reorders a tensor, or None unless it moves each row exactly once."""
    name = name if name.startswith("__") else name.removesuffix("_")
    if name in ("__getitem__", "__setitem__"):
        index = args[1][0] if isinstance(args[1], tuple) and args[1] else args[1]
    elif name in _GATHERS | _PUTS and len(args) > 2 and args[1] in (0, -args[0].dim()):
        index = args[2]
    else:
        return None
    is_put = name in _PUTS or name == "__setitem__"
    source = args[-1] if is_put else args[0]
    if not all(isinstance(x, Tensor) and x.shape[:1] == (count,) for x in (source, index)):
        return None
    columns = index.reshape(count, -1).cpu().long()  # gather and scatter have one a feature
    if columns.numel() == 0 or not (columns == columns[:, :1]).all():
        return None
    rows = columns[:, 0]
    if not torch.equal(rows.sort().values, torch.arange(count, device=rows.device)):
        return None
    return Moved(source, rows.argsort() if is_put else rows)


def in_data_order(tensor: Tensor, order: Tensor | None) -> Tensor:
    """Return the tensor [N, ...] with node n in row n. `order` gives the node in each row now."""
    return tensor if order is None else tensor[order.argsort().to(tensor.device)]
