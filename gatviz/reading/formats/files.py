"""Files as names and bytes, unpacked in memory and within limits."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

from gatviz.data.limits import MAX_BYTES, MAX_FILES, check_bytes, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.schema import how_to_pass

MAX_WRAPPINGS = 4
# Each further encoding of one byte a letter would be mistaken for cp1252, which is the commonest.
DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030", "cp932")
_BROKEN = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
)
_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_ZIPPED_FORMATS = {  # zips that are one file, by a member that gives them away
    r"facts\.npy": "run",
    r"xl/workbook\.xml": "xlsx",
    r"xl/workbook\.bin": "a binary Excel workbook (xlsb)",
    r"META-INF/manifest\.xml": "an OpenDocument file",
    r"word/document\.xml": "document",
    r"[^/]*/data\.pkl": "a PyTorch file, which is a pickle",
    r"Project_xml": "a Gephi project",
}
# Hidden files and folders, an open workbook's lock, and what macOS and Windows leave behind.
_HIDDEN = re.compile(r"\.(?!\.?$).*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")


@dataclass(frozen=True, order=True)
class File:
    name: str
    content: bytes
    given_encoding: str | None = None

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def encoding(self) -> str | None:
        """None for what is no text."""
        import chardet

        if self.given_encoding:
            return self.given_encoding
        size = len(self.content) + 1  # it must be over 0
        return chardet.detect(self.content, max_bytes=size, include_encodings=DETECTED)["encoding"]

    @property
    def markup(self) -> str:
        """The text with any letter that does not fit replaced, for XML that names its encoding."""
        if self.given_encoding:
            return self.text
        return self.content.decode(self.encoding or "ascii", "replace").removeprefix("\ufeff")

    @cached_property
    def text(self) -> str:
        """Its lines end in a line feed."""
        try:
            text = self.content.decode(self.encoding or "ascii")
        except (UnicodeError, LookupError) as error:
            raise InputError(
                f"{quoted(self.name)} cannot be read as {quoted(self.encoding)}: {error}. Name "
                f"its encoding, such as utf-8 or cp1251: {how_to_pass('Encoding', 'encoding')}."
            ) from error
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def files_at(paths: Iterable[Path]) -> Iterator[File]:
    """A folder stands for the files in it."""
    for given in paths:
        try:
            for path in sorted(islice(_inside(given), MAX_FILES + 1)) or [given]:
                check_bytes(path.name, path.stat().st_size, MAX_BYTES)
                yield File(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(
                f"{error.filename} cannot be read: {error.strerror}. Check the name."
            ) from error


def _inside(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = filter(_own_name, folders)
        yield from filter(Path.is_file, (Path(parent, name) for name in names if _own_name(name)))


def is_saved_run(file: File) -> bool:
    """By its content, whatever it is called."""
    return zipped_format(file) == "run"


def zipped_format(file: File) -> str | None:
    """None for a plain zip of files, and for what is no zip."""
    names = [entry.filename for entry in _zip_entries(file)]
    for member, format_ in _ZIPPED_FORMATS.items():
        if any(re.fullmatch(member, name) for name in names):
            return format_
    if names and all(name.endswith(".npy") for name in names):
        return "npz"
    return None


def zip_size(file: File) -> int:
    """Unpacked. 0 for what is no zip, whose reader will say so."""
    return sum(entry.file_size for entry in _zip_entries(file))


def unpacked(files: Iterable[File], limit: int = MAX_BYTES) -> list[File]:
    unpacker = _Unpacker(limit)
    for file in files:
        try:
            unpacker.add(file)
        except InputError:
            raise
        except _BROKEN as error:
            raise InputError(
                f"{quoted(file.name)} cannot be unpacked: it is damaged or has a password. "
                "Pack or save it again."
            ) from error
    return unpacker.found


class _Unpacker:
    """Never inflates more than is left of the limit."""

    def __init__(self, limit: int) -> None:
        self.found: list[File] = []
        self.limit, self.used, self.opened = limit, 0, 0

    def add(self, file: File, depth: int = 0) -> None:
        self.check_room(file, max(len(file.content), zip_size(file)))
        members = self.members(file)
        if members is None:
            self.used += zip_size(file) or len(file.content)
            self.found.append(file)
            check_count(file.name, len(self.found), MAX_FILES, "or more files with it")
            return
        self.opened += 1
        if depth == MAX_WRAPPINGS or self.opened > MAX_WRAPPINGS * MAX_FILES:
            raise InputError(f"{quoted(file.name)} is one of too many archives. Unpack it first.")
        for member in members:
            self.add(member, depth + 1)

    def check_room(self, file: File, size: int) -> None:
        check_bytes(file.name, self.used + size, self.limit)

    def members(self, file: File) -> Iterable[File] | None:
        """None for what is not packed."""
        for signature, open_ in _COMPRESSED.items():
            if re.match(signature, file.content):
                with open_(io.BytesIO(file.content)) as stream:
                    content = stream.read(self.limit - self.used + 1)
                return [File(re.sub(r"(?i)\.(gz|bz2|xz)$", "", file.name), content)]
        if file.content[257:263] in (b"ustar\0", b"ustar "):
            return self.in_tar(file)
        if file.content.startswith((b"PK\3\4", b"PK\5\6")) and not zipped_format(file):
            return self.in_zip(file)
        return None

    def in_tar(self, file: File) -> Iterator[File]:
        with tarfile.open(fileobj=io.BytesIO(file.content), mode="r:") as tar:
            for item in tar:
                self.check_room(file, item.size)  # a sparse file is larger than its tar
                name = _own_name(item.name)
                if name and item.isfile() and (inner := tar.extractfile(item)):
                    yield File(name, inner.read())

    def in_zip(self, file: File) -> Iterator[File]:
        with zipfile.ZipFile(io.BytesIO(file.content)) as packed:
            for entry in packed.infolist():
                if not entry.is_dir() and (name := _own_name(entry.filename)):
                    with packed.open(entry) as inner:
                        yield File(name, inner.read(entry.file_size))


def _zip_entries(file: File) -> list[zipfile.ZipInfo]:
    if file.content.startswith(b"PK"):
        with suppress(*_BROKEN), zipfile.ZipFile(io.BytesIO(file.content)) as packed:
            return packed.infolist()
    return []


def _own_name(path: str) -> str | None:
    """None for what is hidden."""
    parts = path.replace("\\", "/").split("/")
    return None if any(map(_HIDDEN.fullmatch, parts)) else parts[-1]
