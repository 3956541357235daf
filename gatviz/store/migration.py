"""Bringing a store of version 1 up to version 2.

A file is copied whole before its original goes, so a migration that is killed loses nothing, and
the next one finishes it.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from gatviz.data import archive, catalogue, disk, synthetic
from gatviz.data.splits import VAL
from gatviz.runs.file import header_in
from gatviz.store import runs, stopped, uploads

VERSION = 2


def migrate() -> None:
    """Upgrade the store. This is quick if there is nothing to do.

    It is called every time, because an older gatviz may have added files since the last call.
    """
    _move_uploads()
    _move_stopped_runs()
    mark = disk.cache_folder() / f"store-{VERSION}"
    if runs.root().is_dir() and not mark.exists():
        with suppress(OSError):  # a read-only cache only misses a few runs
            for path in sorted(runs.root().glob("*/[0-9a-f]*.gatviz")):
                _refile(path)
            mark.touch()


def _move_uploads() -> None:
    former = disk.cache_folder() / "uploads"
    if former == uploads.root():  # as under GATVIZ_HOME
        return
    for graph in sorted(former.glob("*/[0-9a-f]*.npz")):
        folder = uploads.root() / graph.parent.name
        for file in (graph.with_suffix(".gatviz"), graph):  # the graph lists the upload, so last
            _move(file, folder / file.name)


def _move_stopped_runs() -> None:
    for run in sorted(runs.root().glob("*/stopped-*.gatviz")):
        try:
            place = stopped.path_for(_graph_name(run), run.stem.removeprefix("stopped-"))
        except archive.DAMAGE:  # it stays, and is never evicted
            continue
        _move(run.with_suffix(".owner"), place.with_suffix(".owner"))
        _move(run, place)


def _graph_name(run: Path) -> str:
    if upload := uploads.NAME.match(run.parent.name):
        return upload[0]
    title = archive.read_facts(run)["graph"]["title"]
    by_title = {entry.title: name for name, entry in catalogue.CATALOGUE.items()}
    return by_title.get(title) or synthetic.config_titled(title).name


def _move(old: Path, new: Path) -> None:
    """Move a file, if need be to another disk, and keep its modification time."""
    # It may not exist, or another process may have moved it.
    with disk.writing_in(new.parent, private=True), suppress(FileNotFoundError):
        date = old.stat().st_mtime
        with old.open("rb") as source, disk.replacing(new) as copy:
            shutil.copyfileobj(source, copy)
        os.utime(new, (date, date))
        old.unlink()


def _refile(path: Path) -> None:
    """Give a run of version 1 its correct file name, or delete it if it cannot be reused.

    Version 1 could file a GPU's run as a CPU's. It could also file a run under the "public" split
    when the run used another split or had no validation nodes.
    """
    try:
        facts, arrays = archive.read(path, only=("nodes/split",))
        config = header_in(path).config
    except archive.DAMAGE:  # which is dealt with when the run is opened
        return
    if config is None:
        return
    if config.split == "public" and VAL not in arrays["nodes/split"]:
        if not runs.pin_of(path).exists():
            path.with_suffix(".json").unlink(missing_ok=True)
            path.unlink(missing_ok=True)
        return
    new = path.with_name(runs.file_name(config, facts["device"]))
    if new != path:
        _rename(path, new)


def _rename(path: Path, new: Path) -> None:
    """Rename a run's file, together with its pin and its summary."""
    if runs.pin_of(path).exists():
        runs.pin_of(new).touch()
    with suppress(FileNotFoundError):
        path.with_suffix(".json").replace(new.with_suffix(".json"))
    path.replace(new)
