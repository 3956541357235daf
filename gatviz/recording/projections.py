"""Project a model's features once, for many passes that differ only in their edges."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

_PRODUCTS = {nn.functional.linear, torch.mm, torch.matmul, Tensor.matmul, Tensor.__matmul__}


class ProjectionCache(TorchFunctionMode):
    """Remembers each product of x with parameters. With wide features, those are most of a pass.

    Neither x nor the parameters may change between the passes.
    """

    def __init__(self, x: Tensor | None) -> None:
        super().__init__()
        self._x = x
        self._results: dict[tuple[Any, ...], Tensor] = {}

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        is_product = func in _PRODUCTS and not kwargs and args[0] is self._x
        if not is_product or not all(isinstance(x, nn.Parameter | None) for x in args[1:]):
            return func(*args, **(kwargs or {}))
        key = func, *args[1:]  # Tensors hash by their identity.
        if key not in self._results:
            self._results[key] = func(*args)
        return self._results[key].clone()  # The model may write to it.
