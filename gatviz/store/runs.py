"""Finished runs on disk, found again by their graph and settings. Any of them may be evicted."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from gatviz.config import ADDED_SETTINGS, Config
from gatviz.data import archive, disk, unwritten
from gatviz.data.entries import presets_on
from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted
from gatviz.runs.abilities import Ability
from gatviz.runs.file import header_in
from gatviz.runs.run import Run
from gatviz.training.machine import is_cpu

ALGORITHM = 1  # raise it when the same graph and config would train to another result
DEFAULT_GIGABYTES = 5
ON_GPU = "-gpu"


def root() -> Path:
    return disk.cache_folder() / "runs"


def path_for(graph: Graph, config: Config, device: str = "auto") -> Path:
    """Return the path of the stored run to use for this device, or else where a CPU's run would go.

    A CPU's run is reused for any device. A GPU's run cannot be repeated exactly, so it is never
    reused when the CPU is asked for.
    """
    places = places_for(graph, config, device)
    return next(filter(disk.exists, places), places[0])


def places_for(graph: Graph, config: Config, device: str) -> list[Path]:
    """Return the paths of the runs that this device could reuse, the preferred one first."""
    return [_place(graph, config, kind) for kind in (["cpu"] if is_cpu(device) else ["cpu", "gpu"])]


def configs_for(graph: Graph) -> list[Config]:
    """Return the settings of every finished run on this graph."""
    found = []
    for path in disk.glob(_folder(graph), "[0-9a-f]*.gatviz"):
        with suppress(InputError):
            found.append(header_in(path).config)
    return [config for config in dict.fromkeys(found) if config]


def keep(run: Run) -> Path:
    """Store a finished run, evict others if the store is too large, and return the run's path."""
    assert not run.stopped, "a stopped run would be mistaken for the finished one"
    run.require(Ability.TRAIN_AGAIN)  # a user's own score would be mistaken for the preset's
    path = _place(run.graph, run.network_config, run.device)
    is_pinned = disk.exists(pin_of(path))
    archive.keep(path, run.to_record(), private=bool(run.graph.upload), evictable=not is_pinned)
    _trim(spare=path)
    return path


def lacks_frames(path: Path) -> bool:
    """Return whether this is a cached run from before runs had frames. Training again adds them."""
    if path.parent.parent != root() or not disk.exists(path):
        return False
    with suppress(*archive.DAMAGE):  # Damage is reported when the run is opened.
        return archive.read(path, only=("history/loss", "frames/nodes"))[1].keys() == {
            "history/loss"
        }
    return False


def pin(graph: Graph, config: Config) -> None:
    """Protect this run from eviction, whether or not it is stored yet."""
    if not disk.exists(mark := pin_of(path_for(graph, config))):
        disk.keep_text(mark, "", private=bool(graph.upload))


def pin_of(path: Path) -> Path:
    """Return the path of a run's pin. One pin protects a config's runs from every device."""
    return path.with_name(f"{path.stem.removesuffix(ON_GPU)}.pin")


def mark_used(path: Path) -> None:
    """Mark a cached run as just used. A user's own file is left alone, since its date is shown."""
    if path.parent.parent == root():
        unwritten.FILES.mark_used(path)
        with suppress(OSError):
            os.utime(path)


def why_unwritten() -> str:
    """Return a message if some finished runs are only in memory, and otherwise an empty text."""
    paths = [path for path in unwritten.FILES.paths(root()) if path.suffix == ".gatviz"]
    return disk.cannot_store(root(), unwritten.FILES.reason(paths[-1])) if paths else ""


def forget(upload: str) -> None:
    """Delete every cached run on this upload."""
    for folder in {root() / f"{upload}-{ALGORITHM}", *root().glob(f"{upload}-*")}:
        disk.remove_folder(folder)


def size_limit() -> float:
    """Return the most bytes that cached runs may take, from GATVIZ_STORE_GB."""
    text = os.environ.get("GATVIZ_STORE_GB", str(DEFAULT_GIGABYTES))
    with suppress(ValueError):
        if float(text) > 0:
            return 1e9 * float(text)
    raise InputError(f"GATVIZ_STORE_GB must be a number above 0, not {quoted(text)}.")


def file_name(config: Config, device: str) -> str:
    return f"{digest(config)}{'' if is_cpu(device) else ON_GPU}.gatviz"


@lru_cache(maxsize=1024)
def digest(config: Config) -> str:
    """Return the hash that names a config's run file.

    A setting that was added in a later release counts only if it differs from its default, so that
    the runs of earlier releases keep their names.
    """
    settings = {
        name: value
        for name, value in asdict(config).items()
        if name not in ADDED_SETTINGS or value != getattr(Config, name)
    }
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:32]


def _trim(spare: Path) -> None:
    """Evict the least recently used runs. A GPU's go last, since training cannot repeat them."""
    disk.clear_abandoned(root())
    files = {}
    for path in root().glob("*/[0-9a-f]*.gatviz"):
        with suppress(OSError):  # another process may be trimming too
            files[path] = path.stat()
    excess = sum(stat.st_size for stat in files.values()) - size_limit()
    for path in sorted(files, key=lambda path: (path.stem.endswith(ON_GPU), files[path].st_mtime)):
        if excess > 0 and path != spare and not disk.exists(pin_of(path)):
            with suppress(OSError):
                path.unlink()
                excess -= files[path].st_size


def _place(graph: Graph, config: Config, device: str) -> Path:
    return _folder(graph) / file_name(presets_on(graph).resolved(config), device)


def _folder(graph: Graph) -> Path:
    # Two visitors who upload the same graph must not find each other's runs.
    return root() / f"{graph.upload or graph.fingerprint[:24]}-{ALGORITHM}"
