"""Context managers that change torch's process-wide settings for a while and restore them."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Any

import torch

from gatviz.model.inputs import CPU


@contextmanager
def usual_defaults() -> Iterator[None]:
    """Make new tensors float32 on the CPU. The default dtype changes for other threads too."""
    dtype = torch.get_default_dtype()
    torch.set_default_dtype(torch.float32)
    try:
        # A device as a context slows every call, so it is entered only where it changes something.
        with nullcontext() if torch.get_default_device() == CPU else CPU, full_precision():
            yield
    finally:
        torch.set_default_dtype(dtype)


@contextmanager
def full_precision() -> Iterator[None]:
    """Switch off TF32, which rounds a product's inputs to ten bits and so looks like a mistake."""
    backends: Any = torch.backends  # it makes these attributes at run time
    with ExitStack() as undo:
        # torch has an old and a new setting for TF32, and a user may have set either.
        for setting in (backends.cuda.matmul, backends.mkldnn.matmul):
            undo.callback(setattr, setting, "fp32_precision", setting.fp32_precision)
        with suppress(RuntimeError):  # torch does not answer this once the newer way was taken
            undo.callback(torch.set_float32_matmul_precision, torch.get_float32_matmul_precision())
        torch.set_float32_matmul_precision("highest")
        yield


@contextmanager
def _full_precision_in_cudnn() -> Iterator[None]:
    """Switch off TF32 in cuDNN. Only a user's model calls cuDNN, so training does not need this."""
    cudnn: Any = torch.backends.cudnn
    with ExitStack() as undo:
        for setting in (cudnn.conv, cudnn.rnn):
            undo.callback(setattr, setting, "fp32_precision", setting.fp32_precision)
            setting.fp32_precision = "ieee"
        yield


@contextmanager
def repeatable_arithmetic() -> Iterator[None]:
    """Make a GPU add in a fixed order and at full precision, so that two passes can be compared.

    Comparing with a tolerance would not work, because a change in the last bit of a score can make
    top-K keep a different edge.
    """
    mode = torch.get_deterministic_debug_mode()
    torch.set_deterministic_debug_mode(mode or "warn")
    try:
        with full_precision(), _full_precision_in_cudnn(), warnings.catch_warnings():
            # An operation with no deterministic version runs as usual, without a warning.
            warnings.filterwarnings("ignore", ".*[Dd]eterministic")
            yield
    finally:
        torch.set_deterministic_debug_mode(mode)


@contextmanager
def one_thread() -> Iterator[None]:
    """Run torch on one thread.

    More threads would round sums differently. Top-K could then keep other edges, and training would
    give a different run.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
