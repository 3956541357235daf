"""Finished runs on disk, found again by their graph and settings."""

import hashlib
import json
import os
import shutil
import time
import uuid
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from gatviz.config import ADDED_SETTINGS, Config
from gatviz.data import archive
from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted
from gatviz.runs.file import config_in
from gatviz.runs.run import Run
from gatviz.training.machine import is_cpu

ALGORITHM = 1  # raise it when the same graph and config would train to another result
DEFAULT_GIGABYTES = 5
STOPPED, ON_GPU = "stopped-", "-gpu"
ABANDONED_SECONDS = 3600  # a half-written file this old has lost its writer


def path_for(graph: Graph, config: Config, device: str = "auto") -> Path:
    """Where the run lies that answers for this device; if there is none, where a CPU's would.

    A CPU's run answers for any device. A GPU's cannot be repeated, so it never answers for the CPU.
    """
    on_cpu, on_gpu = _place(graph, config, "cpu"), _place(graph, config, "gpu")
    if is_cpu(device) or on_cpu.exists() or not on_gpu.exists():
        return on_cpu
    return on_gpu


def stopped_path(graph: Graph, name: str) -> Path:
    return _folder(graph) / f"{STOPPED}{name}.gatviz"


def stopped_name(path: Path) -> str:
    """Empty for a finished run."""
    return path.stem.removeprefix(STOPPED) if path.stem.startswith(STOPPED) else ""


def stopped_files() -> list[Path]:
    return sorted((archive.home() / "runs").glob(f"*-{ALGORITHM}/{STOPPED}*.gatviz"))


def remove_stopped(graph: Graph, name: str) -> None:
    with archive.writing_in(_folder(graph)):
        stopped_path(graph, name).unlink(missing_ok=True)
        stopped_path(graph, name).with_suffix(".owner").unlink(missing_ok=True)


def note_owner(path: Path, owner: str) -> None:
    with suppress(OSError):
        path.with_suffix(".owner").write_text(owner)


def owner_of(path: Path) -> str | None:
    """The visitor who stopped a run, if that is known."""
    with suppress(OSError):
        return path.with_suffix(".owner").read_text()
    return None


def configs_for(graph: Graph) -> list[Config]:
    """The settings of every finished run on this graph."""
    return list(dict.fromkeys(_configs(graph, "[0-9a-f]*").values()))


def keep(run: Run) -> Path:
    """Store a run. One that was stopped never answers for its settings, so it gets its own name."""
    path = _place(run.graph, run.recipe, run.device)
    if run.stopped:
        path = stopped_path(run.graph, uuid.uuid4().hex)
    with archive.writing_in(path.parent):
        run.save(path)
    _trim(spare=path)
    return path


def pin(graph: Graph, config: Config) -> None:
    """Never evict this run, whether it is there yet or not."""
    with archive.writing_in(_folder(graph)):
        _pin_of(path_for(graph, config)).touch()


def mark_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def forget(graph: Graph) -> None:
    shutil.rmtree(_folder(graph), ignore_errors=True)


def size_limit() -> float:
    text = os.environ.get("GATVIZ_STORE_GB", str(DEFAULT_GIGABYTES))
    with suppress(ValueError):
        if float(text) > 0:
            return 1e9 * float(text)
    raise InputError(f"GATVIZ_STORE_GB must be a number above 0, not {quoted(text)}.")


def _trim(spare: Path) -> None:
    """Evict the runs unused for longest. Stopped ones stay: nothing could train them again."""
    files = {}
    for path in (archive.home() / "runs").glob("*/*"):
        with suppress(OSError):  # another process may be trimming too
            files[path] = path.stat()
    excess = sum(stat.st_size for stat in files.values()) - size_limit()
    for path, stat in sorted(files.items(), key=lambda each: each[1].st_mtime):
        is_abandoned = path.suffix == ".partial" and time.time() - stat.st_mtime > ABANDONED_SECONDS
        can_be_retrained = path.suffix == ".gatviz" and not stopped_name(path)
        is_wanted = path == spare or _pin_of(path) in files
        if is_abandoned or (excess > 0 and can_be_retrained and not is_wanted):
            with suppress(OSError):
                path.unlink()
                excess -= stat.st_size


def _place(graph: Graph, config: Config, device: str) -> Path:
    mark = "" if is_cpu(device) else ON_GPU
    return _folder(graph) / f"{_digest(config)}{mark}.gatviz"


def _pin_of(path: Path) -> Path:
    """One pin holds a config's runs from every device."""
    return path.with_name(f"{path.stem.removesuffix(ON_GPU)}.pin")


def _configs(graph: Graph, stem: str) -> dict[Path, Config]:
    found = {}
    for path in sorted(_folder(graph).glob(f"{stem}.gatviz")):
        with suppress(InputError):
            if config := config_in(path):
                found[path] = config
    return found


@lru_cache(maxsize=1024)
def _digest(config: Config) -> str:
    """A later setting counts only where it is used, so that earlier runs keep their names."""
    settings = {
        name: value
        for name, value in asdict(config).items()
        if name not in ADDED_SETTINGS or value != getattr(Config, name)
    }
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:32]


def _folder(graph: Graph) -> Path:
    # Two visitors who upload the same graph must not find each other's runs.
    return archive.home() / "runs" / f"{graph.upload or graph.fingerprint[:24]}-{ALGORITHM}"
