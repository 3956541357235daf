"""numba's compiler, with a disk cache that is safe when it is unwritable, damaged or stale.

numba's own cache raises an error if it cannot write, runs whatever a damaged file holds, and misses
changes to the other files that a kernel uses.
"""

import hashlib
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}  # nothing allocates
_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
_SOURCE_HASH = hashlib.sha256(numba.__version__.encode() + _SOURCES).digest()

helper = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)


def kernel(function: Callable[..., Any]) -> Any:
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # numba finds no folder that it can write to
        compiled._cache = _Cache(function)
    return compiled


class _Cache(FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _SealedFiles(Path(self.cache_path), function.__name__)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


class _SealedFiles:
    """Stores a file for each signature and processor.

    Each file begins with a hash of the kernels' source and of its own body, which is checked on
    loading.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name

    def load(self, key: Any) -> Any:
        """Return the compiled code, or None if its file is missing, stale or damaged."""
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        body = content[len(_SOURCE_HASH) :]
        return pickle.loads(body) if content == _sealed(body) else None

    def save(self, key: Any, compiled: Any) -> None:
        draft = self._folder / f"{uuid.uuid4().hex}.tmp"
        try:
            draft.write_bytes(_sealed(dumps(compiled)))
            draft.replace(self._path(key))
        finally:
            draft.unlink(missing_ok=True)

    def _path(self, key: Any) -> Path:
        variant = hashlib.sha256(repr((sys.implementation.cache_tag, *key[:2])).encode())
        return self._folder / f"{self._name}-{variant.hexdigest()[:16]}.nbc"


def _sealed(body: bytes) -> bytes:
    return hashlib.sha256(_SOURCE_HASH + body).digest() + body
