"""Which processor a run trains on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from gatviz.errors import InputError, quoted


def choose_device(name: str | torch.device) -> torch.device:
    """'auto' is CUDA where there is one, else the CPU. Apple's MPS must be asked for."""
    wanted = str(name).strip().lower()
    if wanted == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    if not re.fullmatch(r"cpu|mps|cuda(:(0|[1-9]\d?))?", wanted):
        raise InputError(f"device must be auto, cpu, cuda, cuda:N or mps, not {quoted(name)}.")
    device = torch.device(wanted)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        reason = why_no_cuda() or f"There are only {torch.cuda.device_count()} CUDA devices."
        raise InputError(f"{wanted} is not available. {reason} Choose cpu or auto.")
    if device.type == "mps" and not torch.backends.mps.is_available():
        raise InputError("mps is not available: it needs a Mac with Apple silicon. Choose cpu.")
    return device


@contextmanager
def one_thread() -> Iterator[None]:
    """More threads would round sums differently, and top-K turns that into another run."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def available_devices() -> dict[str, str]:
    """Names for `choose_device` and their descriptions. The first is what 'auto' takes."""
    cards = range(torch.cuda.device_count() if torch.cuda.is_available() else 0)
    found = {f"cuda:{index}": torch.cuda.get_device_name(index) for index in cards}
    found["cpu"] = "CPU"
    if torch.backends.mps.is_available():
        found["mps"] = "Apple GPU (MPS)"
    return found


def why_no_cuda() -> str | None:
    if torch.cuda.is_available():
        return None
    if not torch.backends.cuda.is_built():
        return "This build of torch has no CUDA."
    return "torch finds no NVIDIA GPU, or its driver is too old."
