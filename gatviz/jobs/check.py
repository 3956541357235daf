"""`gatviz check`: what is installed, where runs go, and whether a device trains correctly."""

import math
import platform
import tempfile
from dataclasses import dataclass, field
from importlib.metadata import version

from gatviz import __version__, cores
from gatviz.data import disk
from gatviz.errors import DeviceError, InputError
from gatviz.store import runs
from gatviz.training import machine

LIBRARIES = ("torch-geometric", "numpy", "scipy", "numba")


@dataclass
class CheckReport:
    """The findings of `gatviz check`. A field is None if the check did not get that far."""

    versions: dict[str, str]
    system: str
    cores: int
    memory_gb: float
    store: str
    device: str | None = None
    device_name: str | None = None
    why_cpu: str | None = None  # where 'auto' was asked for
    val_accuracy: float | None = None
    epoch_ms: float | None = None
    weight_difference: float | None = None
    gradient_difference: float | None = None
    problems: list[str] = field(default_factory=list)

    def lines(self) -> dict[str, str]:
        lines = {
            "Versions": ", ".join(f"{name} {number}" for name, number in self.versions.items()),
            "Machine": f"{self.system}, cores: {self.cores}, memory: {self.memory_gb} GB",
            "Store": self.store,
        }
        if self.device:
            lines["Device"] = f"{self.device} ({self.device_name}). {self.why_cpu or ''}".strip()
        if self.val_accuracy is not None:
            lines["Training"] = f"cgat on Cora, briefly: {self.val_accuracy:.1%} on validation"
            lines["An epoch"] = f"{self.epoch_ms} ms"
        if self.weight_difference is not None:
            lines["Weights"] = f"within {self.weight_difference:.0e} of the CPU's plain path"
            lines["Gradients"] = f"within {self.gradient_difference:.0e}"
        return lines


def check(device: str) -> CheckReport:
    import torch

    versions = {"gatviz": __version__, "Python": platform.python_version()}
    versions |= {"torch": str(torch.__version__)} | {name: version(name) for name in LIBRARIES}
    memory = round(machine.gigabytes(), 1)
    found = CheckReport(
        versions, platform.platform(), cores.count(), memory, str(disk.cache_folder())
    )
    try:
        runs.size_limit()
        with (
            disk.writing_in(disk.cache_folder()),
            tempfile.TemporaryFile(dir=disk.cache_folder()) as file,
        ):
            file.write(b"gatviz")
    except InputError as error:
        found.problems.append(str(error))
    try:
        _check_device(device, found)
    except DeviceError as error:
        found.problems.append(str(error))
    return found


def _check_device(name: str, found: CheckReport) -> None:
    from gatviz.training import devices, faults, verify

    device = devices.choose_device(name)
    found.device, found.device_name = str(device), devices.describe(device)
    if name.strip().lower() == "auto":
        _, found.why_cpu = devices.automatic()

    accuracy, seconds = verify.trial(device)
    found.val_accuracy, found.epoch_ms = accuracy, round(1000 * seconds, 1)
    if accuracy < verify.LEAST_ACCURACY:
        found.problems.append(f"Training on {device} stayed under {verify.LEAST_ACCURACY:.0%}.")

    try:
        differences = verify.differences(device)
        if not verify.draws_evenly(device):
            found.problems.append(f"Random numbers on {device} are uneven. Do not trust its C-GAT.")
    except RuntimeError as error:
        raise faults.for_the_user(error, device) or error from None
    if all(map(math.isfinite, differences)):
        found.weight_difference, found.gradient_difference = differences
    if not all(each <= verify.TOLERANCE for each in differences):
        found.problems.append(
            f"The results on {device} differ from the CPU's plain path by more than "
            f"{verify.TOLERANCE:g}. Do not trust its runs."
        )
