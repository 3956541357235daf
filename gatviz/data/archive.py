"""Files of named arrays and JSON facts: a checksummed zip that holds no pickle."""

import json
import os
import tokenize
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from gatviz.errors import InputError

Record = tuple[dict[str, Any], dict[str, np.ndarray]]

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
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def read(path: Path) -> Record:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as members:
        arrays = dict(members)
    return json.loads(arrays.pop("facts").tobytes()), arrays


def read_facts(path: Path) -> dict[str, Any]:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as members:
        return dict(json.loads(members["facts"].tobytes()))
