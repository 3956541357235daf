"""Runs that were ended early. No training gives one again, so each has a name of its own."""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from gatviz.data import disk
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
    return sorted(root().glob("*/[0-9a-f]*.gatviz"))


def keep(run: Run) -> Path:
    path = path_for(run.graph.upload or run.graph.catalogue, uuid.uuid4().hex)
    disk.clear_abandoned(root())
    with disk.writing_in(path.parent, private=True):
        run.save(path)
    return path


def note_owner(path: Path, owner: str) -> None:
    with suppress(OSError):  # then it is the host's
        disk.write_text(path.with_suffix(".owner"), owner)


def owner_of(path: Path) -> str | None:
    """The visitor who stopped a run, if that is known."""
    with suppress(OSError):
        return path.with_suffix(".owner").read_text()
    return None


def count_of(owner: str) -> int:
    return sum(owner_of(path) == owner for path in files())


def remove(path: Path) -> None:
    with disk.writing_in(path.parent):
        path.unlink(missing_ok=True)
        path.with_suffix(".owner").unlink(missing_ok=True)


def remove_all(data: str) -> None:
    shutil.rmtree(root() / data, ignore_errors=True)
