"""Find softmaxes by their operations, so that nothing of PyG's has to be replaced to see one."""

from typing import Any, NamedTuple

from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary

from gatviz.recording.tape import TapeStep

_DIFFERENCES = {"sub", "__sub__"}
QUOTIENTS = {"div", "__truediv__", "true_divide", "div_", "__itruediv__"}
_WHOLE = {"softmax", "softmax_csr"}  # torch's, and that of pyg-lib


class Softmax(NamedTuple):
    """What may be a softmax. It is checked later, once the edges are known."""

    scores: Tensor
    weights: Tensor


class SoftmaxFinder:
    """Follows exp(scores - highest) / total, as PyG and tutorials write it."""

    def __init__(self) -> None:
        self._before_shift = WeakTensorKeyDictionary()
        self._exponent = WeakTensorKeyDictionary()

    def see(self, name: str, args: Any, result: Tensor) -> Softmax | None:
        """Return the softmax that this call of a torch function completes, if it completes one."""
        first = args[0] if args else None
        if not isinstance(first, Tensor) or first.shape != result.shape:
            return None
        if name in _WHOLE:
            return Softmax(first, result)
        if name in _DIFFERENCES:
            self._before_shift[result] = first
        elif name == "exp":
            self._exponent[result] = self._before_shift.get(first, first)
        elif name in QUOTIENTS and first in self._exponent:
            return Softmax(self._exponent[first], result)
        return None


def is_from_softmax(step: TapeStep) -> bool:
    """Return whether a softmax lies between the last linear map and this step."""
    names = step.since_map
    return bool(names & _WHOLE or ("exp" in names and names & {*QUOTIENTS, "normalize"}))
