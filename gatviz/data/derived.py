"""Caches results on the Run, Graph or Edges that they come from, so that they are freed with it."""

import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from scipy import sparse

MAX_RESULTS = 64  # for one owner; the oldest goes first

Function = TypeVar("Function", bound=Callable[..., Any])


class _Results:
    def __init__(self) -> None:
        self.values: dict[Hashable, tuple[Any, int]] = {}
        self.bytes = 0
        self._lock = threading.Lock()

    def keep(self, key: Hashable, value: Any) -> None:
        with self._lock:
            self.values[key] = value, size_of(value)
            if len(self.values) > MAX_RESULTS:
                del self.values[next(iter(self.values))]
            self.bytes = sum(size for _, size in self.values.values())

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _Results, ()  # the results are not pickled with their owner


def derived(function: Function) -> Function:
    """Cache a function's results on its first argument.

    The other arguments become the key, so they must be small, and never another Run.
    """

    @wraps(function)
    def remembering(owner: Any, *arguments: Hashable) -> Any:
        results: _Results = vars(owner).setdefault("_derived", _Results())
        if found := results.values.get((function, arguments)):
            return found[0]
        value = function(owner, *arguments)
        results.keep((function, arguments), value)
        return value

    return cast(Function, remembering)


def derived_bytes(owner: object) -> int:
    """Return the size of the results that are cached on this object."""
    results = getattr(owner, "_derived", None)
    return results.bytes if results else 0


def size_of(value: object) -> int:
    """Return a value's rough size in bytes. An array that two values share counts for both."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, sparse.csr_array):
        return int(value.data.nbytes + value.indices.nbytes + value.indptr.nbytes)
    if isinstance(value, dict):
        return sum(map(size_of, value.values()))
    if isinstance(value, tuple | list):
        return sum(map(size_of, value))
    if is_dataclass(value):
        return sum(size_of(getattr(value, each.name)) for each in fields(value))
    return sys.getsizeof(value)
