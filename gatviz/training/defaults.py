"""torch's process-wide settings, held as our own network needs them and then put back."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import torch

from gatviz.model.inputs import CPU


@contextmanager
def usual_defaults() -> Iterator[None]:
    """New tensors are float32 on the CPU. Other threads see that type too, while it lasts."""
    dtype = torch.get_default_dtype()
    torch.set_default_dtype(torch.float32)
    try:
        # A device as a context slows every call, so it is entered only where it changes something.
        with nullcontext() if torch.get_default_device() == CPU else CPU:
            yield
    finally:
        torch.set_default_dtype(dtype)


@contextmanager
def one_thread() -> Iterator[None]:
    """More threads would round sums differently, and top-K turns that into another run."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
