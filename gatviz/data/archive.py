"""Files of named arrays and JSON facts: a checksummed zip that holds no pickle."""

import errno
import json
import os
import time
import tokenize
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from gatviz.errors import InputError, UnreadableError

Record = tuple[dict[str, Any], dict[str, np.ndarray]]

REPLACE_PAUSES = (0.01, 0.05, 0.2, 0.5, 1, 2)  # seconds between tries

# What reading a cut-off, altered or foreign file can raise.
DAMAGE = (
    EOFError,
    LookupError,
    MemoryError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
    tokenize.TokenError,
    zipfile.BadZipFile,
    zlib.error,
)


def home() -> Path:
    """The folder for stored runs, downloads and layouts."""
    if folder := os.environ.get("GATVIZ_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_cache_path  # bare GPU machines lack it, and set GATVIZ_HOME

    return user_cache_path("gatviz", appauthor=False)


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Make a folder under `home`, and explain a full or read-only disk."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(
            f"Nothing can be stored in {folder}: {error.strerror}. Make room there, or set "
            "GATVIZ_HOME to a folder that can be written to."
        ) from error


def write(path: Path, record: Record, *, compress: bool = False) -> None:
    """Write beside the file and rename, so that no reader ever meets half a file."""
    facts, arrays = record
    members: dict[str, Any] = arrays | {"facts": np.frombuffer(json.dumps(facts).encode(), "u1")}
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            (np.savez_compressed if compress else np.savez)(file, **members)
            file.flush()
            os.fsync(file.fileno())
        _replace(partial, path)
    finally:
        with suppress(OSError):
            partial.unlink()


def read(path: Path) -> Record:
    with _opened(path) as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as members:
        arrays = dict(members)
    return json.loads(arrays.pop("facts").tobytes()), arrays


def read_facts(path: Path) -> dict[str, Any]:
    with _opened(path) as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as members:
        return dict(json.loads(members["facts"].tobytes()))


def is_damaged(path: Path) -> bool:
    """Whether the file is proven not to be as it was written, or gone."""
    try:
        with _opened(path) as file, zipfile.ZipFile(file) as members:
            return members.testzip() is not None
    except (UnreadableError, MemoryError):
        return False
    except DAMAGE:
        return True


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except (OSError, zipfile.BadZipFile) as error:
        # zipfile takes a failed read for a bad file.
        cause = error if isinstance(error, OSError) else error.__context__
        # A missing file is the caller's to explain, and a damaged offset makes a seek invalid.
        if not isinstance(cause, OSError) or cause.errno in (None, errno.ENOENT, errno.EINVAL):
            raise
        raise UnreadableError(
            f"Reading {path.name} failed: {cause.strerror}. Nothing was removed. Check that "
            f"{path.parent} and its files can be read, and try again."
        ) from error


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either file open."""
    for pause in REPLACE_PAUSES:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(pause)
    new.replace(old)
