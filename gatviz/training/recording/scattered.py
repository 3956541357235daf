"""A layer in plain torch: gather the sources' messages, weigh them, and add them up by target."""

from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary

from gatviz.data.pyg import edge_list
from gatviz.training.recording.softmaxes import Softmax, is_from_softmax
from gatviz.training.recording.tape import SCATTERS, Tape, tensors_in
from gatviz.training.recording.weights import PlainSum

_RESHAPES = {"view", "reshape", "flatten", "unflatten", "unsqueeze", "squeeze", "contiguous"}
_WEIGHINGS = {"mul", "__mul__", "__rmul__", "einsum"}
_SPARSE_PRODUCTS = {"matmul", "__matmul__", "mm", "_sparse_mm", "spmm"}


class _Messages(NamedTuple):
    z: Tensor  # [N, ...]
    source: Tensor  # [E]
    weights: Tensor | None = None  # [E, H], once they are weighed


class ScatterFinder:
    """What it finds is a candidate, which is then checked against the sum."""

    def __init__(self, tape: Tape) -> None:
        self._tape = tape
        self._messages = WeakTensorKeyDictionary()  # by the tensor [E, ...] that holds them

    def see(
        self, name: str, given: Any, result: Tensor, softmaxes: list[Softmax]
    ) -> PlainSum | None:
        """The sum that this call of a torch function makes, if any. `given` is its arguments."""
        tensors = list(tensors_in(given))
        known = next((self._messages[x] for x in tensors if x in self._messages), None)
        if name in ("__getitem__", "index_select") and len(tensors) == 2:
            z, index = tensors
            if z.shape[:1] == (self._tape.num_nodes,) and result.shape[:1] == index.shape:
                self._messages[result] = _Messages(z, index)
        elif name in _RESHAPES and known and result.shape[:1] == known.source.shape:
            self._messages[result] = known
        elif name in _WEIGHINGS and known and known.weights is None:
            for weights in filter(self._is_attention, tensors):
                if weights.shape[:1] == known.source.shape and weights not in self._messages:
                    self._messages[result] = known._replace(weights=_by_head(weights))
        elif name in SCATTERS and known and known.weights is not None:
            index = next(x for x in tensors if not x.is_floating_point())
            if index.shape[:1] == known.source.shape:
                links = torch.stack([known.source, _by_head(index)[:, 0]]).long()
                return _sum(links, known.z, known.weights, result, softmaxes)
        elif name in _SPARSE_PRODUCTS and len(tensors) == 2 and tensors[0].layout != torch.strided:
            matrix, z = tensors
            if matrix.shape == (self._tape.num_nodes,) * 2 and self._is_attention(matrix):
                links, values = edge_list(matrix)
                assert values is not None
                return _sum(links, z, _by_head(values), result, softmaxes)
        return None

    def _is_attention(self, tensor: Tensor) -> bool:
        return is_from_softmax(self._tape.step_of(tensor))


def _sum(
    links: Tensor, z: Tensor, weights: Tensor, result: Tensor, softmaxes: list[Softmax]
) -> PlainSum:
    for softmax in reversed(softmaxes):
        if torch.equal(softmax.weights.flatten(), weights.flatten()):
            return PlainSum(links, z, z, weights, softmax.scores.reshape(weights.shape), result)
    return PlainSum(links, z, z, weights, None, result)


def _by_head(values: Tensor) -> Tensor:
    return values[:, None] if values.dim() == 1 else values.flatten(1)
