"""Find a sparse layer in plain torch, which gathers messages, weighs them and sums them."""

from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary
from torch_geometric.utils import softmax

from gatviz.data.pyg import edge_list
from gatviz.recording.operations import PRODUCTS, tensors_in
from gatviz.recording.softmaxes import QUOTIENTS, Softmax, is_from_softmax
from gatviz.recording.tape import SCATTERS, Tape
from gatviz.recording.weights import MAX_UNMASKED, PlainSum, by_head

_RESHAPES = {"view", "reshape", "flatten", "unflatten", "unsqueeze", "squeeze", "contiguous"}
_MULTIPLICATIONS = {"mul", "mul_", "__mul__", "__rmul__", "__imul__", "einsum"}
_SUMS = SCATTERS | {"index_put", "index_put_"}


class _Messages(NamedTuple):
    sent: Tensor  # the tensor that the messages were gathered from
    z: Tensor  # [N, ...] the part of that which was gathered
    source: Tensor  # [E]
    weights: Tensor | None = None  # [E, H], once they are weighed
    is_normalised: bool = True  # if not, the weights are exp(score) and the sum is divided later
    target: Tensor | None = None  # [E], once they are summed


class ScatterFinder:
    """Follows messages from their gathering to their sum. `weights` then checks what it finds."""

    def __init__(self, tape: Tape) -> None:
        self._tape = tape
        self._messages = WeakTensorKeyDictionary()  # by the tensor that holds them

    def see(
        self, name: str, args: Any, kwargs: Any, result: Tensor, softmaxes: list[Softmax]
    ) -> PlainSum | None:
        """Return the layer that this call of a torch function completes, if it completes one."""
        tensors = list(tensors_in((args, kwargs)))
        if name in PRODUCTS and len(tensors) == 2:
            return self._product(tensors[0], tensors[1], result, softmaxes)
        if name in ("__getitem__", "index_select") and len(tensors) == 2:
            self._gather(tensors[0], tensors[1], args[-1], result)
            return None
        known = next((self._messages[x] for x in tensors if x in self._messages), None)
        if known is None:
            return None
        if name in _RESHAPES and result.shape[:1] == tensors[0].shape[:1]:
            self._messages[result] = known
        elif name in _MULTIPLICATIONS and known.weights is None:
            self._weigh(known, tensors, result)
        elif name in _SUMS and known.weights is not None and known.target is None:
            index = next(x for x in tensors if not x.is_floating_point())
            if index.shape[:1] == known.source.shape:
                known = known._replace(target=by_head(index)[:, 0])
                if known.is_normalised:
                    return _sum(known, result, softmaxes)
                self._messages[result] = known
        elif name in QUOTIENTS and known.target is not None and tensors[0] in self._messages:
            scores = known.weights.log()
            weights = softmax(scores, known.target, num_nodes=self._tape.num_nodes)
            self._tape.forget_mixings({weights.shape[1], known.z[0].numel()}, at_most=3)
            return _sum(known._replace(weights=weights), result, [Softmax(scores, weights)])
        return None

    def _gather(self, sent: Tensor, source: Tensor, key: Any, result: Tensor) -> None:
        """Note messages that were gathered as z[source] or z[source, head]."""
        is_by_node = sent.shape[:1] == (self._tape.num_nodes,) and source.dim() == 1
        if not is_by_node or source.dtype == torch.bool or result.shape[:1] != source.shape:
            return
        if not isinstance(key, tuple):
            self._messages[result] = _Messages(sent, sent, source)
        elif key[0] is source:
            self._messages[result] = _Messages(sent, sent[(slice(None), *key[1:])], source)

    def _weigh(self, known: _Messages, factors: list[Tensor], result: Tensor) -> None:
        for weights in factors:
            if weights.shape[:1] != known.source.shape or weights in self._messages:
                continue
            step = self._tape.step_of(weights)
            if is_from_softmax(step) or "exp" in step.since_map:
                self._messages[result] = known._replace(
                    weights=by_head(weights), is_normalised=is_from_softmax(step)
                )

    def _product(
        self, matrix: Tensor, z: Tensor, result: Tensor, softmaxes: list[Softmax]
    ) -> PlainSum | None:
        """Find a matrix of weights times z. If they are exp(score), wait for the division."""
        if matrix.shape != (self._tape.num_nodes,) * 2:
            return None
        step = self._tape.step_of(matrix)
        is_normalised = is_from_softmax(step)
        if not is_normalised and "exp" not in step.since_map:
            return None
        if matrix.layout == torch.strided:
            if is_normalised or matrix.count_nonzero() > MAX_UNMASKED:  # `dense` takes the first
                return None
            matrix = matrix.to_sparse()
        (source, target), values = edge_list(matrix)
        assert values is not None
        messages = _Messages(z, z, source, by_head(values), is_normalised, target)
        if is_normalised:
            return _sum(messages, result, softmaxes)
        self._messages[result] = messages
        return None


def _sum(messages: _Messages, result: Tensor, softmaxes: list[Softmax]) -> PlainSum:
    sent, z, source, weights, _, target = messages
    assert weights is not None and target is not None
    matching = (
        x for x in reversed(softmaxes) if torch.equal(x.weights.flatten(), weights.flatten())
    )
    scores = next((x.scores.reshape(weights.shape) for x in matching), None)
    return PlainSum(torch.stack([source, target]).long(), sent, z, weights, scores, result)
