"""Files of named arrays and JSON facts: a checksummed zip that holds no pickle."""

import errno
import json
import tokenize
import zipfile
import zlib
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from gatviz.data import disk
from gatviz.errors import UnreadableError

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


def write(path: Path, record: Record, *, compress: bool = False) -> None:
    with disk.replacing(path) as file:
        dump(file, record, compress=compress)


def dump(file: BinaryIO, record: Record, *, compress: bool = False) -> None:
    facts, arrays = record
    members: dict[str, Any] = arrays | {"facts": np.frombuffer(json.dumps(facts).encode(), "u1")}
    (np.savez_compressed if compress else np.savez)(file, **members)


def read(path: Path, only: Container[str] | None = None) -> Record:
    """The facts, and all arrays or `only` some."""
    with _opened(path) as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as members:
        arrays = {x: members[x] for x in members if x != "facts" and (only is None or x in only)}
        return json.loads(members["facts"].tobytes()), arrays


def read_facts(path: Path) -> dict[str, Any]:
    return read(path, only=())[0]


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
