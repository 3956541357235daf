"""The memory and devices that this process may use. A container may allow only part of them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import psutil

# Linux's control groups. psutil sees only the host.
OWN_GROUPS, ALL_GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


class Devices(NamedTuple):
    """The devices that a worker found, described for a process that does not import torch."""

    usable: dict[str, str]  # each one's description, by the name that `train` takes
    auto: str  # the one among them that 'auto' means
    why_cpu: str | None  # a sentence, where that is the CPU


def is_cpu(device: object) -> bool:
    """Return whether a device's name means the CPU, ignoring case and spaces."""
    return str(device).strip().lower() == "cpu"


def gigabytes() -> float:
    """Return the memory that this process may use: the machine's, or its container's limit."""
    limits = [psutil.virtual_memory().total]
    for path in _memory_limit_files():
        with suppress(OSError, ValueError):  # there is no such file, or it says "max"
            limits.append(int(path.read_text()))
    return float(min(limits)) / 1e9


def _memory_limit_files() -> Iterator[Path]:
    """Yield the memory limit files of this process's control group and of every group above it."""
    if not OWN_GROUPS.exists():
        return
    for line in OWN_GROUPS.read_text().splitlines():
        _, controllers, name = line.split(":", 2)
        group = PurePosixPath(name.lstrip("/"))
        for folder in (group, *group.parents):
            if not controllers:  # version 2
                yield ALL_GROUPS / folder / "memory.max"
            elif controllers == "memory":
                yield ALL_GROUPS / "memory" / folder / "memory.limit_in_bytes"
