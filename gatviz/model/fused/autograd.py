"""Joining kernels, which work on arrays, to torch's autograd."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import numpy as np
import torch
from numpy import ndarray as Array
from torch import Tensor

CACHE_LINE = 64  # bytes
# From this many floats on, memory comes fresh from the system each time. numpy asks for it in huge
# pages and torch does not, which on a large graph is a third of an epoch.
HUGE = 8_000_000

Inputs = ParamSpec("Inputs")
Backward = Callable[[Tensor], tuple[Tensor | None, ...]]  # to the first inputs' gradients


def differentiable(
    operation: Callable[Inputs, tuple[Tensor, Backward]],
) -> Callable[Inputs, Tensor]:
    """Make an operation differentiable by torch.

    The operation returns its result and a function for its backward pass. It takes no keywords.
    """

    @wraps(operation)
    def call(*inputs: Inputs.args, **keywords: Inputs.kwargs) -> Tensor:
        if torch.is_grad_enabled():
            return _Node.apply(operation, *inputs, **keywords)
        return operation(*inputs, **keywords)[0]  # a node costs as much as a small kernel

    return call


def array(x: Tensor) -> Array:
    """Return a tensor as an array. The two share their memory if the tensor is contiguous."""
    return x.contiguous().numpy()


def unsigned(indices: Tensor) -> Array:
    """View indices as unsigned, so that numba does not check each one for a negative value."""
    return array(indices).view(np.uint64)


def new(*shape: int) -> tuple[Tensor, Array]:
    """Return an empty tensor, and an array on the same memory for a kernel to fill.

    The memory starts on a cache line.
    """
    count = math.prod(shape)
    if count < HUGE:
        tensor = torch.empty(shape, dtype=torch.float32)
        return tensor, tensor.numpy()
    room = np.empty(count + CACHE_LINE // 4, np.float32)
    start = -room.ctypes.data % CACHE_LINE // 4
    values = room[start : start + count].reshape(shape)
    return torch.from_numpy(values), values


class _Node(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, operation: Any, *inputs: Any) -> Tensor:
        result, ctx.backward_pass = operation(*inputs)
        return result

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        found = None, *ctx.backward_pass(*grads)
        return found + (None,) * (len(ctx.needs_input_grad) - len(found))
