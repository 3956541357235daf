"""Holds the store's files in memory, under their paths, when the disk will not take them."""

import threading
from collections import OrderedDict
from pathlib import Path
from typing import NamedTuple

MAX_EVICTABLE_BYTES = 500_000_000


class File(NamedTuple):
    content: bytes
    reason: str  # the system's, such as "No space left on device"
    is_private: bool
    is_evictable: bool  # true for a finished run, which can be trained again


class UnwrittenFiles:
    """The files in memory. One process holds them, and its workers call it through their pipes."""

    def __init__(self) -> None:
        self._files: OrderedDict[Path, File] = OrderedDict()  # the least recently used first
        self._lock = threading.Lock()

    def add(self, path: Path, file: File) -> None:
        """Hold a file. Past the limit, an evictable file pushes out the least recently used."""
        with self._lock:
            self._files.pop(path, None)
            sizes = {key: len(x.content) for key, x in self._files.items() if x.is_evictable}
            excess = sum(sizes.values()) + len(file.content) - MAX_EVICTABLE_BYTES
            for key, size in sizes.items():
                if excess > 0 and file.is_evictable:
                    del self._files[key]
                    excess -= size
            self._files[path] = file

    def get(self, path: Path) -> File | None:
        return self._files.get(path)

    def reason(self, path: Path) -> str:
        """Return why this file is not on the disk, or an empty text if it is not one of these."""
        return file.reason if (file := self._files.get(path)) else ""

    def paths(self, within: Path | None = None) -> list[Path]:
        with self._lock:
            return [path for path in self._files if not within or path.is_relative_to(within)]

    def mark_used(self, path: Path) -> None:
        with self._lock:
            if path in self._files:
                self._files.move_to_end(path)

    def discard(self, path: Path) -> None:
        with self._lock:
            self._files.pop(path, None)


FILES = UnwrittenFiles()
