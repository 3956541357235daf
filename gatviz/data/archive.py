"""Reads and writes named arrays with JSON facts, as a checksummed zip that holds no pickle."""

import errno
import json
import math
import os
import tokenize
import zipfile
import zlib
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.lib import format as npy

from gatviz.data import disk
from gatviz.errors import UnreadableError

Record = tuple[dict[str, Any], dict[str, np.ndarray]]

# A file may unpack to 20 times its size, or to 50 MB if that is more. A run is not compressed.
MAX_INFLATION, ALWAYS_READ = 20, 50_000_000

# Reading a cut-off, altered or foreign file can raise any of these.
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


def keep(path: Path, record: Record, *, private: bool = False, evictable: bool = False) -> None:
    """Write a file of the store as `disk.keep` does, so that a full disk does not lose it."""
    disk.keep(path, lambda file: dump(file, record), private=private, evictable=evictable)


def dump(file: BinaryIO, record: Record, *, compress: bool = False) -> None:
    facts, arrays = record
    members: dict[str, Any] = arrays | {"facts": np.frombuffer(json.dumps(facts).encode(), "u1")}
    (np.savez_compressed if compress else np.savez)(file, **members)


def read(path: Path, only: Container[str] | None = None) -> Record:
    """Return the file's facts and its arrays. With `only`, just the arrays of those names."""
    with _opened(path) as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as members:
        assert members.zip is not None
        _check_sizes(members.zip, file.seek(0, os.SEEK_END), only)
        arrays = {x: members[x] for x in members if x != "facts" and (only is None or x in only)}
        return json.loads(members["facts"].tobytes()), arrays


def _check_sizes(members: zipfile.ZipFile, file_size: int, only: Container[str] | None) -> None:
    """Refuse a file that claims more data than it can hold, before any memory is taken for it."""
    unpacked = sum(entry.file_size for entry in members.infolist())
    if unpacked > max(MAX_INFLATION * file_size, ALWAYS_READ):
        raise ValueError(f"its {file_size:,} bytes claim to unpack to {unpacked:,}")
    for entry in members.infolist():
        name = entry.filename.removesuffix(".npy")
        if name == "facts" or only is None or name in only:
            with members.open(entry) as stream:
                shape, dtype = array_header(stream)
                if math.prod(shape) * max(dtype.itemsize, 1) > entry.file_size:
                    raise ValueError(f"{name} claims more values than it holds")


def array_header(stream: IO[bytes]) -> tuple[tuple[int, ...], np.dtype]:
    """Return the shape and type that an npy file claims to have."""
    is_version_1 = npy.read_magic(stream) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_version_1 else npy.read_array_header_2_0
    shape, _, dtype = read_header(stream)
    return shape, dtype


def read_facts(path: Path) -> dict[str, Any]:
    return read(path, only=())[0]


def is_damaged(path: Path) -> bool:
    """Whether the file is missing or fails its checksum. A failed read proves neither."""
    try:
        with _opened(path) as file, zipfile.ZipFile(file) as members:
            return members.testzip() is not None
    except (UnreadableError, MemoryError):
        return False
    except DAMAGE:
        return True


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """Open the file, and raise UnreadableError if the system, not the content, is at fault."""
    try:
        with disk.opened(path) as file:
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
