"""What all visitors share: graphs, stored runs, and the two worker processes."""

import os
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from gatviz.analysis.queries import ask, edited_trace
from gatviz.config import Config
from gatviz.data import archive, catalogue
from gatviz.data.edges import Edges, build_edges
from gatviz.data.graph import Graph
from gatviz.data.layout import known_positions
from gatviz.errors import InputError
from gatviz.runs import store
from gatviz.runs.file import load_run
from gatviz.runs.run import Run
from gatviz.training.jobs import Job, Pool
from gatviz.training.tasks import describe_devices, train_and_store


class Request(NamedTuple):
    data: str
    config: Config


class Stored(NamedTuple):
    """A run in the store, and what was asked for to get it."""

    request: Request
    path: Path


class Library:
    def __init__(self) -> None:
        self._trainer = Pool(threads=max(1, (os.cpu_count() or 2) // 2), polite=True)
        self._helper = Pool(threads=1)  # so that a what-if never waits behind a training
        self._graphs: dict[str, Graph] = {}
        self._jobs: dict[Request, Job] = {}
        self._lock = threading.Lock()
        self.open = lru_cache(maxsize=16)(self._open)
        self.ask = lru_cache(maxsize=32)(self._ask)
        self.what_if = lru_cache(maxsize=16)(self._what_if)
        self.edges = lru_cache(maxsize=2)(self._edges)

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop()
        self._trainer.close()
        self._helper.close()

    @cached_property
    def devices(self) -> Job:
        """Asked of the helper, which thereby has torch loaded before the first what-if."""
        return self._helper.submit(describe_devices)

    def graph(self, data: str) -> Graph | None:
        """The graph with its positions, or None until a job has fetched it and laid it out."""
        if data not in self._graphs and catalogue.graph_path(data).exists():
            graph = catalogue.load(data)
            if (positions := known_positions(graph)) is not None:
                self._graphs.setdefault(data, replace(graph, positions=positions))
        return self._graphs.get(data)

    def find(self, request: Request) -> Stored | None:
        graph = self.graph(request.data)
        path = graph and store.path_for(graph, request.config)
        return Stored(request, path) if path and path.exists() else None

    def job_for(self, request: Request) -> Job | None:
        job = self._jobs.get(request)
        return job if job and not job.done else None

    def train(self, request: Request, device: str) -> Job:
        """Start a job, or join the one that is already at work on this request."""
        with self._lock:
            self._jobs = {other: job for other, job in self._jobs.items() if not job.done}
            if request not in self._jobs or self._jobs[request].stop_asked_at:
                task = partial(train_and_store, *request, device)
                self._jobs[request] = self._trainer.submit(task)
            return self._jobs[request]

    def _open(self, stored: Stored) -> Run:
        try:
            run = load_run(stored.path)
        except InputError as error:
            stored.path.unlink(missing_ok=True)
            raise InputError("The stored run was damaged or gone. Train it again.") from error
        return replace(run, graph=self.graph(stored.request.data) or run.graph)

    def _ask(self, stored: Stored, question: Callable[..., Any], *arguments: Any) -> Any:
        """question(run, *arguments), worked out where torch is."""
        return self._helper.submit(partial(ask, stored.path, question, arguments)).wait()

    def _what_if(self, stored: Stored, *edits: Any) -> Run:
        run, trace = self.open(stored), self._ask(stored, edited_trace, *edits)
        if not any(edits[1:]):  # the same object, so that the map's outline is reused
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
