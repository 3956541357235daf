"""Where gatviz keeps files, and the one way in which it writes any."""

import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from gatviz.errors import InputError

REPLACE_PAUSES = (0.01, 0.05, 0.2, 0.5, 1, 2)  # seconds between tries
ABANDONED_SECONDS = 3600  # a half-written file this old has lost its writer


def cache_folder() -> Path:
    """For what can be made again: finished runs, downloads and layouts."""
    return _folder("user_cache_path")


def data_folder() -> Path:
    """For what cannot: uploads and stopped runs."""
    return _folder("user_data_path")


def _folder(kind: str) -> Path:
    if folder := os.environ.get("GATVIZ_HOME"):
        return Path(folder).expanduser()
    import platformdirs  # bare GPU machines lack it, and set GATVIZ_HOME

    return Path(getattr(platformdirs, kind)("gatviz", appauthor=False))


@contextmanager
def writing_in(folder: Path, *, private: bool = False) -> Iterator[None]:
    """Make one of gatviz's own folders, and explain a full or read-only disk."""
    try:
        folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(
            f"Nothing can be stored in {folder}: {error.strerror}. Make room there, or set "
            "GATVIZ_HOME to a folder that can be written to."
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file and rename, so that a kill or a full disk leaves the old one whole."""
    path = path.resolve()  # through a symbolic link, not over it
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            with suppress(OSError):  # there is no earlier file, or no modes on this disk
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _rename(partial, path)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def saving(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    """`replacing`, for a file that the user has named."""
    try:
        with replacing(Path(path)) as file:
            yield file
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Check that the folder exists, can be "
            "written to and has room."
        ) from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def clear_abandoned(folder: Path) -> None:
    """What killed writers left in this folder's own folders."""
    for path in folder.glob("*/.*.partial"):
        with suppress(OSError):  # another process may be at it too
            if time.time() - path.stat().st_mtime > ABANDONED_SECONDS:
                path.unlink()


def _rename(new: Path, old: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either file open."""
    for pause in REPLACE_PAUSES:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(pause)
    new.replace(old)
