"""Runs that were ended early. No training gives one again, so each has a name of its own."""

import uuid
from contextlib import suppress
from pathlib import Path

from gatviz.data import archive, disk
from gatviz.runs.run import Run


def root() -> Path:
    return disk.data_folder() / "stopped"


def path_for(data: str, name: str) -> Path:
    """`data` is the graph's name in the catalogue or among the uploads."""
    return root() / data / f"{name}.gatviz"


def name_of(path: Path) -> str:
    """Empty for any other run's file."""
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
    """The visitor who stopped a run, if that is known."""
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
