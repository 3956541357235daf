"""Files as names and bytes, unpacked in memory and within limits."""

import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bs4 import UnicodeDammit

from gatviz.errors import InputError, quoted

MAX_NODES, MAX_EDGES, MAX_CELLS = 500_000, 5_000_000, 80_000_000
MAX_BYTES = 1_000_000_000  # of all files together, unpacked
MAX_FILES = 50
_BROKEN = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
)
_BESIDE_THE_DATA = ("readme", "license", "licence", ".")


class File(NamedTuple):
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def text(self) -> str:
        decoded = UnicodeDammit(self.content, user_encodings=["utf-8", "windows-1252"])
        return decoded.unicode_markup or ""


def file_at(path: Path) -> File:
    try:
        check_bytes(path.name, path.stat().st_size, MAX_BYTES)
        return File(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the name.") from error


def check_bytes(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"With {quoted(name)} the files pass the limit of {limit / 1e6:,.0f} MB unpacked. "
            "Use a part of the graph."
        )


def check_count(name: str, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(
            f"{quoted(name)} has {count:,} {what}, and the limit is {limit:,}. "
            "Use a part of the graph."
        )


def unpacked(files: Iterable[File], limit: int = MAX_BYTES) -> list[File]:
    found: list[File] = []
    used = 0
    for file in files:
        try:
            for member in _members(file, used, limit):
                size = zip_size(member) if member.suffix == ".xlsx" else len(member.content)
                check_bytes(file.name, used := used + size, limit)
                found.append(member)
                check_count(file.name, len(found), MAX_FILES, "or more files with it")
        except InputError:
            raise
        except _BROKEN as error:
            raise InputError(
                f"{quoted(file.name)} cannot be unpacked: it is damaged, has a password or is not "
                "what its name says. Pack or save it again."
            ) from error
    return found


def _members(file: File, used: int, limit: int) -> Iterator[File]:
    """No more than the limit is ever inflated."""
    stream = io.BytesIO(file.content)
    if file.suffix == ".zip":
        check_bytes(file.name, used + zip_size(file), limit)
        with zipfile.ZipFile(stream) as packed:
            for entry in packed.infolist():
                if not entry.is_dir() and (name := _data_name(entry.filename)):
                    yield File(name, packed.read(entry))
    elif file.name.lower().endswith((".tgz", ".tar.gz", ".tar")):
        with tarfile.open(fileobj=stream) as tar:
            for item in tar:
                check_bytes(file.name, used + item.offset_data + item.size, limit)
                name = _data_name(item.name)
                if name and item.isfile() and (inner := tar.extractfile(item)):
                    yield File(name, inner.read())
    elif file.suffix == ".gz":
        yield File(file.name[:-3], gzip.GzipFile(fileobj=stream).read(limit - used + 1))
    else:
        yield file


def zip_size(file: File) -> int:
    """Unpacked. 0 for what is no zip, whose reader will say so."""
    with suppress(*_BROKEN), zipfile.ZipFile(io.BytesIO(file.content)) as packed:
        return sum(entry.file_size for entry in packed.infolist())
    return 0


def _data_name(path: str) -> str | None:
    name = PurePosixPath(path.replace("\\", "/")).name
    return None if name.lower().startswith(_BESIDE_THE_DATA) else name
