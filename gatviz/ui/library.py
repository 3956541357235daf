"""What all visitors share: graphs, stored runs, and the worker processes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from gatviz.analysis.edits import Edits
from gatviz.analysis.queries import ask, edited_trace
from gatviz.analysis.sweeps import train_point
from gatviz.config import Config
from gatviz.data import archive
from gatviz.data.edges import Edges, build_edges
from gatviz.data.graph import Graph
from gatviz.data.layout import known_positions
from gatviz.errors import InputError
from gatviz.runs import shelf
from gatviz.runs.file import load_run
from gatviz.runs.run import Run
from gatviz.training.jobs import Job, Pool
from gatviz.training.tasks import describe_devices, train_and_store
from gatviz.ui import policy
from gatviz.ui.workshop import Workshop


class Request(NamedTuple):
    data: str
    config: Config


class Stored(NamedTuple):
    """A run on disk, and what was asked for to get it."""

    request: Request
    path: Path


class Library:
    def __init__(self) -> None:
        self.workshop = Workshop()
        self._helper = Pool()  # so that a what-if never waits behind a training
        self.unplaced = lru_cache(maxsize=8)(shelf.open_graph)
        self._placed = lru_cache(maxsize=16)(self._place)
        self.open = lru_cache(maxsize=24)(self._open)
        self.ask = lru_cache(maxsize=32)(self._ask)
        self.what_if = lru_cache(maxsize=16)(self._what_if)
        self.edges = lru_cache(maxsize=2)(self._edges)

    def close(self) -> None:
        self.workshop.close()
        self._helper.close()

    @cached_property
    def devices(self) -> Job:
        """Asked of the helper, which thereby has torch loaded before the first what-if."""
        return self._helper.submit(describe_devices)

    def graph(self, data: str) -> Graph | None:
        """The graph with its positions, or None until a job has fetched it and laid it out."""
        try:
            return self._placed(data) if shelf.is_at_hand(data) else None
        except LookupError:
            return None

    def find(self, request: Request) -> Stored | None:
        graph = self.graph(request.data)
        path = graph and shelf.run_path(request.data, graph, request.config)
        return Stored(request, path) if path and path.exists() else None

    def train(self, request: Request, device: str, visitor: str, in_bulk: bool = False) -> Job:
        """Start a job, or join the one that is already at work on this request."""
        task: Any = partial(train_and_store, *request, device)
        if shelf.is_at_hand(request.data):
            graph = self.unplaced(request.data)
            if not shelf.run_path(request.data, graph, request.config).exists():
                policy.check_size(graph, request.config)
            if in_bulk and self.graph(request.data):  # or else it must be laid out first
                task = partial(train_point, graph, request.config, device)
        elif policy.is_shared():
            raise InputError(
                f"{shelf.title_of(request.data)} is not on this server, and visitors cannot start "
                f"a download. Its host can fetch it with: gatviz train --data {request.data}"
            )
        return self.workshop.order(request, task, visitor, in_bulk)

    def _place(self, data: str) -> Graph:
        if (positions := known_positions(graph := self.unplaced(data))) is None:
            raise LookupError  # rather than None, which the cache would keep
        return replace(graph, positions=positions)

    def _open(self, stored: Stored) -> Run:
        try:
            run = load_run(stored.path)
        except InputError as error:
            if stored.path == shelf.run_file(stored.request.data):
                raise InputError("The uploaded run is damaged. Upload it again.") from error
            with archive.writing_in(stored.path.parent):
                stored.path.unlink(missing_ok=True)
            raise InputError("The stored run was damaged or gone. Train it again.") from error
        return replace(run, graph=self.graph(stored.request.data) or run.graph)

    def _ask(self, stored: Stored, question: Callable[..., Any], *arguments: Any) -> Any:
        """question(run, *arguments), worked out where torch is."""
        return self._helper.submit(partial(ask, stored.path, question, arguments)).wait()

    def _what_if(self, stored: Stored, edits: Edits) -> Run:
        run = self.open(stored)
        if edits in (Edits(), Edits(run.trace.top_k)):
            return run
        trace = self._ask(stored, edited_trace, edits)
        if not edits.dropped and not edits.added:  # the same object, so the map's outline is reused
            trace = replace(trace, edges=run.trace.edges)
        return replace(run, trace=trace)

    @staticmethod
    def _edges(graph: Graph) -> Edges:
        """The graph's own links, to draw while there is no run."""
        return build_edges(graph, Config())


def library() -> Library:
    return _library_in(str(archive.home()))


@st.cache_resource(show_spinner=False, on_release=Library.close)
def _library_in(home: str) -> Library:
    return Library()
