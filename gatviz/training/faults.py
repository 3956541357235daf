"""Explaining torch's device errors. Most have no class of their own, so their text is matched."""

import re

import torch

from gatviz.errors import DeviceError, InputError

OTHER_BUILD = "a build of torch that suits it, from https://pytorch.org/get-started/locally/"

_HOST_FULL = r"can't allocate memory|not enough memory"
_CARD_FULL = r"out of memory|_STATUS_ALLOC_FAILED"
_CARD_ERROR = r"(CUDA|HIP)( driver)? error|MPS (device|backend)"  # cuBLAS's begin "CUDA error" too
_CAUSES = {
    r"Found no NVIDIA driver": (
        "There is no NVIDIA driver; if the machine has an NVIDIA card, install one."
    ),
    r"No CUDA GPUs are available": (
        "torch sees no NVIDIA card; if the machine has one, see that CUDA_VISIBLE_DEVICES does "
        "not hide it."
    ),
    r"driver on your system is too old|driver version is insufficient": (
        f"The NVIDIA driver is too old for this torch; update it, or install {OTHER_BUILD}."
    ),
    r"no kernel image is available|CUBLAS_STATUS_ARCH_MISMATCH": (
        f"This torch has no kernels for the card; install {OTHER_BUILD}."
    ),
    r"busy or unavailable": "Another program has the card to itself; close that program.",
    _CARD_FULL: "The card has no memory free; close the programs that are using it.",
}


def explain(error: Exception) -> str:
    """Return one sentence that gives the cause of a GPU's error and, if it is known, the fix."""
    for words, sentence in _CAUSES.items():
        if re.search(words, str(error)):
            return sentence
    first_line = str(error).strip().partition("\n")[0].rstrip(".")  # the rest is for debuggers
    return f"The GPU failed with {type(error).__name__}: {first_line}."


def for_the_user(error: Exception, device: torch.device) -> InputError | None:
    """Return the error to show for a failure in training, or None if the failure is our bug."""
    if isinstance(error, MemoryError) or re.search(_HOST_FULL, str(error)):
        return InputError("The cpu device ran out of memory. Use fewer layers or heads.")
    if device.type == "cpu":
        return None
    if isinstance(error, torch.OutOfMemoryError) or re.search(_CARD_FULL, str(error)):
        return DeviceError(
            f"The {device} device ran out of memory. Train on the CPU (device 'cpu'), or use "
            "fewer layers or heads."
        )
    if isinstance(error, torch.AcceleratorError) or re.search(_CARD_ERROR, str(error)):
        return DeviceError(
            f"Training on {device} failed. {explain(error)} Train on the CPU (device 'cpu'), or "
            "try again; a notebook must be restarted first."
        )
    return None
