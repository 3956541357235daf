"""Holds files as names and bytes, and unpacks archives in memory, within the limits."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

from gatviz.data.archive import DAMAGE
from gatviz.data.limits import MAX_BYTES, MAX_FILES, check_bytes, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.schema import how_to_pass

MAX_NESTING = 4
# Other single-byte encodings are left out, because they cannot be told from cp1252, the commonest.
DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030", "cp932")
_BROKEN = (*DAMAGE, lzma.LZMAError, tarfile.TarError)
_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_ZIPPED_FORMATS = {  # formats that are zips inside, each known by one of its members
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

    def error(self, problem: str) -> InputError:
        """Return an error whose message is the file's name, followed by the problem."""
        return InputError(f"{quoted(self.name)} {problem}")

    @cached_property
    def encoding(self) -> str | None:
        """The encoding that the user gave or that chardet finds, or None if this is not text."""
        import chardet

        if self.given_encoding:
            return self.given_encoding
        size = len(self.content) + 1  # chardet needs a size above 0
        return chardet.detect(self.content, max_bytes=size, include_encodings=DETECTED)["encoding"]

    @property
    def markup(self) -> str:
        """The text with undecodable bytes replaced, for XML, which may name another encoding."""
        if self.given_encoding:
            return self.text
        return self.content.decode(self.encoding or "ascii", "replace").removeprefix("\ufeff")

    @cached_property
    def text(self) -> str:
        """The decoded text, with a line feed at the end of each line."""
        try:
            text = self.content.decode(self.encoding or "ascii")
        except (UnicodeError, LookupError) as error:
            raise self.error(
                f"cannot be read as {quoted(self.encoding)}: {error}. Name "
                f"its encoding, such as utf-8 or cp1251: {how_to_pass('Encoding', 'encoding')}."
            ) from error
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def files_at(paths: Iterable[Path]) -> Iterator[File]:
    """Yield the files at these paths. A folder stands for the files in it."""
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
        folders[:] = filter(_visible_name, folders)
        yield from filter(
            Path.is_file, (Path(parent, name) for name in names if _visible_name(name))
        )


def is_saved_run(file: File) -> bool:
    """Whether the content is that of a saved run, whatever the file is called."""
    return zipped_format(file) == "run"


def zipped_format(file: File) -> str | None:
    """Return the format of a file that is a zip inside, such as xlsx, or None for any other."""
    names = [entry.filename for entry in _zip_entries(file)]
    for member, format_ in _ZIPPED_FORMATS.items():
        if any(re.fullmatch(member, name) for name in names):
            return format_
    if names and all(name.endswith(".npy") for name in names):
        return "npz"
    return None


def zip_size(file: File) -> int:
    """Return the size of a zip once it is unpacked, or 0 if the file is not a zip."""
    return sum(entry.file_size for entry in _zip_entries(file))


def unpacked(files: Iterable[File], limit: int = MAX_BYTES) -> list[File]:
    """Return the files, with each archive replaced by the files in it."""
    unpacker = _Unpacker(limit)
    for file in files:
        try:
            unpacker.add(file)
        except InputError:
            raise
        except _BROKEN as error:
            raise file.error(
                "cannot be unpacked: it is damaged or has a password. Pack or save it again."
            ) from error
    return unpacker.found


class _Unpacker:
    """Unpacks nested archives, and never inflates more bytes than are left of the limit."""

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
        if depth == MAX_NESTING or self.opened > MAX_NESTING * MAX_FILES:
            raise file.error("is one of too many archives. Unpack it first.")
        for member in members:
            self.add(member, depth + 1)

    def check_room(self, file: File, size: int) -> None:
        check_bytes(file.name, self.used + size, self.limit)

    def members(self, file: File) -> Iterable[File] | None:
        """Return the files in an archive or a compressed file, or None for any other file."""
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
                name = _visible_name(item.name)
                if name and item.isfile() and (inner := tar.extractfile(item)):
                    yield File(name, inner.read())

    def in_zip(self, file: File) -> Iterator[File]:
        with zipfile.ZipFile(io.BytesIO(file.content)) as packed:
            for entry in packed.infolist():
                if not entry.is_dir() and (name := _visible_name(entry.filename)):
                    with packed.open(entry) as inner:
                        yield File(name, inner.read(entry.file_size))


def _zip_entries(file: File) -> list[zipfile.ZipInfo]:
    if file.content.startswith(b"PK"):
        with suppress(*_BROKEN), zipfile.ZipFile(io.BytesIO(file.content)) as packed:
            return packed.infolist()
    return []


def _visible_name(path: str) -> str | None:
    """Return the last part of a path, or None if the file or one of its folders is hidden."""
    parts = path.replace("\\", "/").split("/")
    return None if any(map(_HIDDEN.fullmatch, parts)) else parts[-1]
