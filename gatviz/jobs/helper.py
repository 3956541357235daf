"""The app's cache. It sends whatever needs torch to a helper process, outside the server."""

import copy
import threading
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from functools import cache, cached_property, partial
from typing import Any, Self

from gatviz.config import Config
from gatviz.data.portion import portion
from gatviz.jobs import limits
from gatviz.jobs.job import Job, Report
from gatviz.jobs.pool import Pool
from gatviz.jobs.tasks import describe_devices, warm_up
from gatviz.store.cache import NotReadyError, Result, RunCache

MAX_HELPER_BYTES = 150_000_000
MAX_ASKED = 3  # questions of one visitor at a time; more wait until those are answered


class HelpedCache(RunCache):
    """A RunCache whose caller waits at most `patience` seconds, and then gets NotReadyError."""

    def __init__(self, patience: float) -> None:
        super().__init__()
        self._patience, self._helper = patience, Pool()
        self._asked = Counter[str]()  # questions under way, by visitor
        self._visitor, self._is_shared = "", False

    def seen_by(self, visitor: str, is_shared: bool = False) -> Self:
        """Return a view of this cache for one visitor.

        The visitor's questions take turns with those of others. On a shared server, their size is
        limited too.
        """
        own = copy.copy(self)
        own._visitor, own._is_shared = visitor, is_shared
        return own

    @cached_property
    def devices(self) -> Job:
        """The job that finds the `Devices`. Starting it also makes the helper load torch early."""
        job = self._helper.submit(describe_devices)
        # Testing a GPU ends the helper's process, so the next process must load torch too.
        self._helper.submit(warm_up)
        return job

    @property
    def has_probed(self) -> bool:
        return "devices" in vars(self)

    def is_gpu(self, device: str) -> bool:
        """Return whether the device is a GPU.

        "auto" counts as the CPU until the devices are known.
        """
        if device == "auto" and (found := self.devices.result):
            device = found.auto
        return device not in ("auto", "cpu")

    def ask_untrained(
        self,
        data: str,
        config: Config,
        start: int,
        question: Callable[..., Result],
        *arguments: Any,
    ) -> Result:
        if self._is_shared:
            limits.check_pass(portion(self.graph(data), start), config)
        return super().ask_untrained(data, config, start, question, *arguments)

    def close(self) -> None:
        self._helper.close()

    def get_soon(self, key: Hashable, make: Callable[[], Result]) -> Result:
        if key not in self._entries and self._asked[self._visitor] >= MAX_ASKED:
            raise NotReadyError
        entry, is_new = self._entry(key)
        if is_new:
            is_next = not self._asked[self._visitor]  # one behind another is not worth waiting for
            self._count_asked(1)
            entry.add_done_callback(lambda _: self._count_asked(-1))
            threading.Thread(target=self._fill, args=(entry, make), daemon=True).start()
            wait([entry], self._patience if is_next else 0)
        if not entry.done():
            raise NotReadyError
        result: Result = self._value(key, entry)
        return result

    def _count_asked(self, change: int) -> None:
        with self._lock:
            self._asked += Counter({self._visitor: change})  # which also forgets those at 0

    def compute(self, function: Callable[..., Result], *arguments: Any) -> Result:
        task = partial(_as_task, function, arguments)
        result: Result = self._helper.submit(task, self._visitor).wait()
        return result


def _as_task(function: Callable[..., Any], arguments: tuple[Any, ...], report: Report) -> Any:
    return function(_helpers_cache(), *arguments)


@cache
def _helpers_cache() -> RunCache:
    return RunCache(MAX_HELPER_BYTES)
