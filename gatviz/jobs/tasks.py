"""The tasks that workers run. Each imports torch itself, so the server can import this module."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gatviz.config import Config
from gatviz.data import disk
from gatviz.data.graph import Graph
from gatviz.data.layout import ensure_positions
from gatviz.jobs.job import Began, Preview, Report
from gatviz.runs.run import Run
from gatviz.store import datasets, runs, stopped
from gatviz.store.summaries import Summary, note_summary, stored_summary
from gatviz.store.work import Request
from gatviz.training.machine import Devices

PREVIEW_SECONDS = 0.7, 5  # the shortest and longest gap between previews; it grows over time
MAX_PREVIEW_WEIGHTS = 4_000_000


def train_in_foreground(request: Request, device: str, report: Report) -> Path:
    """Fetch and lay out the graph if need be, train with previews, and store the run."""
    graph = datasets.open_graph(request.data)
    ensure_positions(graph)
    if disk.exists(path := datasets.run_path(request, graph, device)):
        return path
    config = request.config
    is_small = 2 * graph.num_links * config.layers * config.heads <= MAX_PREVIEW_WEIGHTS
    return _train(graph, config, device, report, with_previews=is_small)[1]


def train_in_background(request: Request, device: str, report: Report) -> Path:
    """Train a run and summarise it, unless it is stored with its frames. Return its path."""
    graph = datasets.open_graph(request.data)
    ensure_positions(graph)
    path = datasets.run_path(request, graph, device)
    if disk.exists(path) and not runs.lacks_frames(path):
        return path
    run, path = _train(graph, request.config, device, report)
    if not run.stopped:
        note_summary(run, path)
    return path


def train_point(graph: Graph, config: Config, device: str, report: Report) -> Summary:
    """Train one run of a sweep, unless it is already stored, and return its summary."""
    is_stored = disk.exists(runs.path_for(graph, config, device))
    if is_stored and (summary := stored_summary(graph, config, device)):
        return summary
    return note_summary(*_train(graph, config, device, report))


def _train(
    graph: Graph, config: Config, device: str, report: Report, with_previews: bool = False
) -> tuple[Run, Path]:
    from gatviz.training.loop import train_watched

    report(Began())
    preview = _Previewer(report) if with_previews else None
    run = train_watched(graph, config, device, report, preview)
    return run, stopped.keep(run) if run.stopped else runs.keep(run)


def describe_devices(report: Report) -> Devices:
    from gatviz.training.devices import find_devices, listed_cards

    if listed_cards():  # a process that has tried a card holds some of its memory until it ends
        report.retire()
    return find_devices()


def warm_up(report: Report) -> None:
    """Load torch and the kernels ahead of the first task that needs them, with one tiny pass."""
    from gatviz.training.loop import train_watched

    train_watched(datasets.open_graph("blackboard"), Config(epochs=0), "cpu", lambda measures: True)


class _Previewer:
    """Sends the run so far from time to time. It leaves out the graph, which the server has."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._began = self._due = time.monotonic()

    def __call__(self, run_so_far: Callable[[], Run]) -> None:
        if (now := time.monotonic()) >= self._due:
            no_graph: Any = None
            self._report(Preview(replace(run_so_far(), graph=no_graph)))
            least, most = PREVIEW_SECONDS
            self._due = time.monotonic() + min(max((now - self._began) / 4, least), most)
