"""The one place where runs and graphs stay in memory, bounded in bytes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gatviz.analysis.edits import Edits, edited_run
from gatviz.config import Config
from gatviz.data import archive, disk
from gatviz.data.derived import derived_bytes, size_of
from gatviz.data.graph import Graph
from gatviz.data.layout import ensure_positions, known_positions
from gatviz.data.portion import portion
from gatviz.errors import InputError
from gatviz.runs.abilities import Ability
from gatviz.runs.file import load_run
from gatviz.runs.run import Run
from gatviz.runs.trace import Trace
from gatviz.store import datasets, runs
from gatviz.store.work import Request
from gatviz.training.cost import check_memory

MAX_BYTES = 600_000_000
ALWAYS_KEPT = 8  # what one screen reads at once, however large
MAX_ENTRIES = 1000  # however small, since every use of a run adds up their sizes

Result = TypeVar("Result")
Entry = Future[tuple[Any, int]]  # a value and its size


class NotReadyError(Exception):
    """The result is still being computed. Ask again later."""


class RunCache:
    """Loads stored runs and caches what is computed from them, in the caller's own process.

    The app uses `jobs.helper.HelpedCache` instead, which never keeps its caller waiting for long.
    """

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._max_bytes = max_bytes
        self._entries: OrderedDict[Hashable, Entry] = OrderedDict()
        self._lock = threading.Lock()

    def graph(self, data: str) -> Graph:
        """Return a graph, which must already be downloaded. It may have no positions yet."""
        return self._get(data, partial(datasets.open_graph, data))

    def placed(self, data: str) -> Graph | None:
        """Return the graph with its positions, or None until a job has laid it out."""
        if not datasets.is_downloaded(data):
            return None
        if (graph := self.graph(data)).positions is not None:
            return graph
        if (data, "placed") not in self._entries and known_positions(graph) is None:
            return None
        return self._get((data, "placed"), lambda: replace(graph, positions=known_positions(graph)))

    def path(self, request: Request, device: str = "auto") -> Path | None:
        """Return the path of the run's file, or None unless it is stored and ready to be shown."""
        graph = self.placed(request.data)
        path = datasets.run_path(request, graph, device) if graph else None
        return path if path and disk.exists(path) else None

    def unplaced_run(self, request: Request) -> Run | None:
        """Return a stored run whose graph has no layout, as after the cache folder was cleared."""
        if self.placed(request.data) is not None:
            return None
        path = datasets.run_path(request, self.graph(request.data))
        load = partial(self._load, request, path)
        return self._get((path, "unplaced"), load) if disk.exists(path) else None

    def run(self, request: Request, edits: Edits | None = None) -> Run | None:
        """Return the run with these edits applied, or None if it is not stored."""
        if (path := self.path(request)) is None:
            return None
        runs.mark_used(path)
        stored = request.data, *_version_of(path)
        run = self._get(stored, partial(self._load, request, path))
        self._trim()
        if edits is None or not edits.change(run):
            return run
        key = *stored, edits
        if not run.can(Ability.RUN_AGAIN):  # then no network runs, and it is quick
            return self._get(key, partial(edited_run, run, edits))
        return self.get_soon(key, partial(self._edit, request, run, edits))

    def ask(
        self, request: Request, edits: Edits, question: Callable[..., Result], *arguments: Any
    ) -> Result:
        """Return `question(run, *arguments)` for a stored run with these edits applied."""
        asked = request, edits, question, arguments
        return self.get_soon(
            (*_version_of(self.path(request)), *asked), partial(self.compute, _ask, *asked)
        )

    def ask_untrained(
        self,
        data: str,
        config: Config,
        start: int,
        question: Callable[..., Result],
        *arguments: Any,
    ) -> Result:
        """Return `question(run, *arguments)` for an untrained network.

        The network runs on the portion of the graph around the node `start`.
        """
        check_memory(portion(self.graph(data), start), config)
        # Without training there is no dropout, so GAT's and C-GAT's recipes can share one answer.
        untrained = replace(config, epochs=0, dropout=0, attention_dropout=0, split="60/20/20")
        key = data, untrained, start, question, arguments
        return self.get_soon(key, partial(self.compute, _ask_untrained, *key))

    @property
    def bytes(self) -> int:
        with self._lock:
            return sum(map(_size, self._entries.values()))

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()

    def _get(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Return the cached value for the key, and call `make` first if there is none."""
        entry, is_new = self._entry(key)
        if is_new:
            self._fill(entry, make)
        result: Result = self._value(key, entry)
        return result

    def get_soon(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Return a cached value that is slow to make. A subclass may raise NotReadyError."""
        return self._get(key, make)

    def compute(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Return `function(cache, *arguments)`. The app's cache calls it in the helper process."""
        return function(self, *arguments)

    def _entry(self, key: Hashable) -> tuple[Entry, bool]:
        """Return the key's entry, and whether it is new.

        Visitors who want the same value at once share one entry, which the first of them fills.
        """
        with self._lock:
            new = Entry()
            entry = self._entries.setdefault(key, new)
            self._entries.move_to_end(key)
            return entry, entry is new

    def _fill(self, entry: Entry, make: Callable[[], object]) -> None:
        """Call `make`, and put its value and size, or its exception, in the entry."""
        try:
            value = make()
            entry.set_result((value, size_of(value)))
        except Exception as error:
            entry.set_exception(error)
        self._trim()

    def _value(self, key: Hashable, entry: Entry) -> Any:
        if entry.exception() is not None:  # an error is raised once, and the next call tries again
            with self._lock:
                self._entries.pop(key, None)
        return entry.result()[0]

    def _trim(self) -> None:
        """Evict the least recently used entries until the cache fits its limits.

        This follows each new entry. It also follows each use of a run, because the data that is
        derived from a run grows after the run is opened.
        """
        with self._lock:
            excess = sum(map(_size, self._entries.values())) - self._max_bytes
            while len(self._entries) > (ALWAYS_KEPT if excess > 0 else MAX_ENTRIES):
                excess -= _size(self._entries.popitem(last=False)[1])

    def _load(self, request: Request, path: Path) -> Run:
        try:
            run = load_run(path)
        except InputError as error:
            if not archive.is_damaged(path):
                raise
            if path.parent.parent != runs.root():  # only the user removes their own
                raise InputError("That run's file is damaged. Remove it under Data.") from error
            disk.remove(path)
            raise InputError("The stored run was damaged or gone. Train it again.") from error
        return replace(run, graph=self.placed(request.data) or run.graph)

    def _edit(self, request: Request, run: Run, edits: Edits) -> Run:
        trace, graph = self.compute(_ask, request, Edits(), _changed_parts, (edits,))
        if graph is None and not edits.dropped and not edits.added:
            # Reusing the same Edges object keeps all that was derived from it.
            trace = replace(trace, edges=run.trace.edges)
        return run.with_trace(trace, graph)


def _version_of(path: Path | None) -> tuple[Path | None, int]:
    """Return what tells a stored run from one that has replaced it.

    A CPU's run can replace a GPU's under another path. A run with frames replaces one without them
    under the same path.
    """
    return path, disk.size(path) if path else 0


def _changed_parts(run: Run, edits: Edits) -> tuple[Trace, Graph | None]:
    """Return the edited trace, and the graph if it changed. The helper sends back only these."""
    edited = edited_run(run, edits)
    return edited.trace, None if edited.graph is run.graph else edited.graph


def _size(entry: Entry) -> int:
    if not entry.done() or entry.exception() is not None:
        return 0
    value, size = entry.result()
    return size + derived_bytes(value)


def _ask(
    cache: RunCache,
    request: Request,
    edits: Edits,
    question: Callable[..., Result],
    arguments: tuple[Any, ...],
) -> Result:
    if cache.placed(request.data) is None:  # the cache folder was cleared while the app ran
        ensure_positions(cache.graph(request.data))
    if (run := cache.run(request, edits)) is None:
        raise InputError("The run has left the store. Train it again.")
    return question(run, *arguments)


def _ask_untrained(
    cache: RunCache,
    data: str,
    config: Config,
    start: int,
    question: Callable[..., Result],
    arguments: tuple[Any, ...],
) -> Result:
    from gatviz.training.loop import train_watched

    graph = portion(cache.graph(data), start)
    return question(train_watched(graph, config, "cpu", lambda measures: True), *arguments)
