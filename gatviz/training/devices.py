"""Choosing the device to train on. A GPU is used only after it has trained one test epoch."""

import re
import warnings
from contextlib import suppress
from functools import cache

import torch

from gatviz.config import Config
from gatviz.data import catalogue
from gatviz.data.graph import Graph
from gatviz.errors import DeviceError, InputError, quoted
from gatviz.presets import preset
from gatviz.training import faults
from gatviz.training.cost import plain_gigabytes
from gatviz.training.defaults import usual_defaults
from gatviz.training.machine import Devices
from gatviz.training.trainer import Trainer


def choose_device(name: str | torch.device) -> torch.device:
    """Return the device with this name, or raise an error if it cannot train.

    "auto" means the first NVIDIA card that works, or else the CPU. It never means Apple's MPS.
    """
    wanted = str(name).strip().lower()
    if wanted == "auto":
        wanted, _ = automatic()
    if not re.fullmatch(r"cpu|mps|cuda(:(0|[1-9]\d?))?", wanted):
        raise InputError(f"device must be auto, cpu, cuda, cuda:N or mps, not {quoted(name)}.")
    if wanted != "cpu" and (fault := _fault_of(wanted)):
        raise DeviceError(f"{wanted} is not available. {fault} Choose cpu or auto.")
    return torch.device(wanted)


@cache
def automatic() -> tuple[str, str | None]:
    """Return the device that "auto" means and, if that is the CPU, the reason why.

    The answer is cached, so that a process never changes its device.
    """
    found = []
    for name in listed_cards() or ["cuda"]:  # where torch lists none, the attempt tells why
        if (fault := _fault_of(name)) is None:
            return name, None
        found.append(fault)
    if listed_cards():
        warnings.warn(f"gatviz is using the CPU. {found[0]}", stacklevel=1)
    return "cpu", found[0]


def find_devices() -> Devices:
    """Return the devices that can train. MPS is listed untested, since it is never the default."""
    auto, why_cpu = automatic()
    names = [*(name for name in listed_cards() if _fault_of(name) is None), "cpu"]
    if torch.backends.mps.is_available():
        names.append("mps")
    return Devices({name: describe(torch.device(name)) for name in names}, auto, why_cpu)


def listed_cards() -> list[str]:
    """Return the names of the CUDA cards that torch lists, whether or not they work."""
    return ["cuda" if index == 0 else f"cuda:{index}" for index in range(torch.cuda.device_count())]


def describe(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return "CPU" if device.type == "cpu" else "Apple GPU (MPS)"


def check_card_memory(graph: Graph, config: Config, device: torch.device) -> None:
    """Raise InputError if training would need more memory than the GPU has."""
    if device.type == "cpu":
        return
    if device.type == "cuda":
        available = torch.cuda.get_device_properties(device).total_memory / 1e9
    else:
        available = torch.mps.recommended_max_memory() / 1e9
    if (needed := plain_gigabytes(graph, config)) > available:  # the guess errs high
        raise InputError(
            f"This model on {graph.title} needs about {needed:,.1f} GB of a GPU's memory, and "
            f"{describe(device)} has {available:.1f} GB. Train on the CPU (device 'cpu'), which "
            "needs less, or use fewer layers, heads or features per head."
        )


def free_cache(device: torch.device) -> None:
    """Release the GPU memory that torch has cached, so that other processes can use it."""
    with suppress(RuntimeError):  # a card that has failed fails again, and would hide the cause
        if device.type == "cuda":
            torch.cuda.empty_cache()
        elif device.type == "mps":
            torch.mps.empty_cache()


def _fault_of(name: str) -> str | None:
    """Return the reason why this GPU cannot train, or None if it can."""
    device, count = torch.device(name), torch.cuda.device_count()
    if device.type == "mps" and not torch.backends.mps.is_available():
        return "It needs a Mac with Apple silicon."
    if device.type == "cuda" and not torch.backends.cuda.is_built():
        return "This build of torch has no CUDA."
    if device.type == "cuda" and 0 < count <= (device.index or 0):
        return f"The last card that torch sees is cuda:{count - 1}."
    try:
        _try_an_epoch(device)
    except Exception as error:  # torch raises several classes, some of them private
        return faults.explain(error)
    return None


@cache
def _try_an_epoch(device: torch.device) -> None:
    """Train one epoch on a tiny graph, and raise an error if the device fails.

    Only a success is cached, so a card that was busy gets another chance.
    """
    with torch.enable_grad(), usual_defaults():
        measures = Trainer(catalogue.load("blackboard"), preset("cgat"), device).epoch()
    if not measures["val_loss"].isfinite():  # reading it back brings out any delayed error
        raise ArithmeticError("its loss is not a number")
    free_cache(device)
