"""Runs that were stopped early. Training cannot repeat one, so each has a unique name."""

import uuid
from contextlib import suppress
from pathlib import Path

from gatviz.data import archive, disk
from gatviz.runs.run import Run


def root() -> Path:
    return disk.data_folder() / "stopped"


def path_for(data: str, name: str) -> Path:
    """Return a stopped run's path. `data` is the name of its catalogue graph or upload."""
    return root() / data / f"{name}.gatviz"


def name_of(path: Path) -> str:
    """Return the name of the stopped run at this path, or "" if the file is not a stopped run."""
    return path.stem if path.parent.parent == root() else ""


def files() -> list[Path]:
    return disk.glob(root(), "*/[0-9a-f]*.gatviz")


def keep(run: Run) -> Path:
    path = path_for(run.graph.upload or run.graph.catalogue, uuid.uuid4().hex)
    disk.clear_abandoned(root())
    archive.keep(path, run.to_record(), private=True)
    return path


def note_owner(path: Path, owner: str) -> None:
    disk.keep_text(path.with_suffix(".owner"), owner, private=True)


def owner_of(path: Path) -> str | None:
    """Return the visitor who stopped a run, or None if that is not known."""
    with suppress(OSError), disk.opened(path.with_suffix(".owner")) as file:
        return file.read().decode()
    return None


def count_of(owner: str) -> int:
    return sum(owner_of(path) == owner for path in files())


def remove(path: Path) -> None:
    disk.remove(path)
    disk.remove(path.with_suffix(".owner"))


def remove_all(data: str) -> None:
    disk.remove_folder(root() / data)
