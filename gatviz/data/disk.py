"""Says where gatviz keeps its files, and writes every one so that a crash cannot damage it."""

import io
import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from gatviz.data import unwritten
from gatviz.errors import InputError

REPLACE_PAUSES = (0.01, 0.05, 0.2, 0.5, 1, 2)  # seconds between tries
PROBE_BYTES = 8192
ABANDONED_SECONDS = 3600  # a half-written file this old has lost its writer


def cache_folder() -> Path:
    """Return the folder for what can be made again: finished runs, downloads and layouts."""
    return _folder("user_cache_path")


def data_folder() -> Path:
    """Return the folder for what cannot be made again: uploads and stopped runs."""
    return _folder("user_data_path")


def _folder(kind: str) -> Path:
    if folder := os.environ.get("GATVIZ_HOME"):
        return Path(folder).expanduser()
    import platformdirs  # bare GPU machines lack it, and set GATVIZ_HOME

    return Path(getattr(platformdirs, kind)("gatviz", appauthor=False))


@contextmanager
def writing_in(folder: Path, *, private: bool = False) -> Iterator[None]:
    """Make one of gatviz's own folders, and turn a failed write in it into an InputError."""
    try:
        _make_folder(folder, private)
        yield
    except OSError as error:
        raise InputError(cannot_store(folder, str(error.strerror))) from error


def cannot_store(folder: Path, reason: str) -> str:
    return (
        f"Nothing can be stored in {folder}: {reason}. Make room there, or set GATVIZ_HOME to a "
        "folder that can be written to."
    )


def keep(
    path: Path,
    write: Callable[[BinaryIO], object],
    *,
    private: bool = False,
    evictable: bool = False,
) -> None:
    """Write a file of the store, or keep it in memory if the disk will not take it.

    `exists`, `opened`, `glob` and `remove` find the file in either place.
    """
    try:
        _make_folder(path.parent, private)
        with replacing(path) as file:
            write(file)
    except OSError as error:
        write(content := io.BytesIO())
        reason = error.strerror or str(error)
        unwritten.FILES.add(path, unwritten.File(content.getvalue(), reason, private, evictable))
    else:
        unwritten.FILES.discard(path)


def keep_text(path: Path, text: str, *, private: bool = False) -> None:
    keep(path, lambda file: file.write(text.encode()), private=private)


def write_unwritten() -> None:
    """Try again to write the files that are only in memory."""
    for path in unwritten.FILES.paths():
        if held := unwritten.FILES.get(path):
            with suppress(OSError):
                _make_folder(path.parent, held.is_private)
                with replacing(path) as file:
                    file.write(held.content)
                unwritten.FILES.discard(path)


def exists(path: Path) -> bool:
    with suppress(OSError):  # a cache that cannot even be entered holds nothing
        if path.is_file():
            return True
    return bool(unwritten.FILES.reason(path))


def opened(path: Path) -> BinaryIO:
    held = unwritten.FILES.get(path)
    return io.BytesIO(held.content) if held else path.open("rb")


def size(path: Path) -> int:
    """Return a file's size in bytes, or 0 if it is gone."""
    with suppress(OSError), opened(path) as file:
        return file.seek(0, os.SEEK_END)
    return 0


def glob(folder: Path, pattern: str) -> list[Path]:
    held = [x for x in unwritten.FILES.paths(folder) if x.relative_to(folder).match(pattern)]
    return sorted({*folder.glob(pattern), *held})


def remove(path: Path) -> None:
    """Remove a file of the store, if it is there."""
    unwritten.FILES.discard(path)
    if os.path.lexists(path):
        with writing_in(path.parent):
            path.unlink(missing_ok=True)


def remove_folder(folder: Path) -> None:
    for path in unwritten.FILES.paths(folder):
        unwritten.FILES.discard(path)
    shutil.rmtree(folder, ignore_errors=True)


def probe(folder: Path) -> None:
    """Raise OSError unless the folder takes a file. A full disk still takes an empty one."""
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(bytes(PROBE_BYTES))
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces `path` once it is complete.

    A kill or a full disk therefore leaves the old file whole.
    """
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
    """Do as `replacing` does for a file that the user named, and explain any failure to them."""
    with _explained(path), replacing(Path(path)) as file:
        yield file


def check_saving(path: Path) -> None:
    """Refuse a file that `saving` would refuse, before the work that is to be saved begins."""
    with _explained(path):
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent} to save in. Make it first.")
        probe(path.resolve().parent)


@contextmanager
def _explained(path: str | PathLike[str]) -> Iterator[None]:
    """Turn a failure to write the user's file into an InputError that says what to do."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a rename would replace a device
            kind = "a folder" if Path(path).is_dir() else "not an ordinary file"
            raise InputError(f"{path} cannot be written: it is {kind}. Give the name of a file.")
        yield
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Check that the folder exists, can be "
            "written to and has room."
        ) from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def clear_abandoned(folder: Path) -> None:
    """Remove the half-written files that killed processes left in this folder's subfolders."""
    for path in folder.glob("*/.*.partial"):
        with suppress(OSError):  # another process may be at it too
            if time.time() - path.stat().st_mtime > ABANDONED_SECONDS:
                path.unlink()


def _make_folder(folder: Path, private: bool) -> None:
    folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)


def _rename(new: Path, old: Path) -> None:
    """Rename a file, with retries: Windows refuses while another program has either file open."""
    for pause in REPLACE_PAUSES:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(pause)
    new.replace(old)
