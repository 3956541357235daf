"""What a worker is asked to do. torch is imported inside, so the server can name these freely."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from gatviz.config import Config
from gatviz.data import archive
from gatviz.data.graph import Graph
from gatviz.data.layout import ensure_positions
from gatviz.jobs import datasets, store
from gatviz.jobs.job import Preview, Report
from gatviz.jobs.summaries import (
    Summary,
    baseline_path,
    note_summary,
    stored_baseline,
    stored_summary,
)
from gatviz.jobs.work import Baseline, Request, Work
from gatviz.runs.run import Run
from gatviz.training.machine import Devices

PREVIEW_SECONDS = 0.7, 5  # the least and the most between two; they thin out as training goes on
MAX_PREVIEW_WEIGHTS = 4_000_000


def train_on_show(request: Request, device: str, report: Report) -> Path:
    """Fetch and lay out the graph if need be, train with previews, and store the run."""
    graph = datasets.open_graph(request.data)
    ensure_positions(graph)
    if (path := datasets.run_path(request, graph, device)).exists():
        return path
    from gatviz.training.loop import train_watched

    config = request.config
    is_small = 2 * graph.num_links * config.layers * config.heads <= MAX_PREVIEW_WEIGHTS
    preview = _Previewer(report) if is_small else None
    return store.keep(train_watched(graph, config, device, report, preview))


def train_in_bulk(work: Work, device: str, report: Report) -> None:
    graph = datasets.open_graph(work.data)
    ensure_positions(graph)
    if isinstance(work, Baseline):
        train_baseline(graph, work.config, work.kind, report)
    elif not datasets.run_path(work, graph, device).exists():
        train_point(graph, work.config, device, report)


def train_point(graph: Graph, config: Config, device: str, report: Report) -> Summary:
    """One run of a sweep."""
    is_stored = store.path_for(graph, config, device).exists()
    if is_stored and (summary := stored_summary(graph, config, device)):
        return summary
    from gatviz.training.loop import train_watched

    run = train_watched(graph, config, device, report)
    return note_summary(run, store.keep(run))


def train_baseline(graph: Graph, config: Config, kind: str, report: Report) -> dict[str, float]:
    """The accuracy of PyG's MLP or GCN, noted beside the store's runs."""
    if known := stored_baseline(graph, config, kind):
        return known
    from gatviz.training.baselines import baseline_accuracy

    accuracy, path = baseline_accuracy(graph, config, kind), baseline_path(graph, config, kind)
    report({})  # a cancelled job ends here
    with archive.writing_in(path.parent):
        path.write_text(json.dumps(accuracy))
    return accuracy


def describe_devices(report: Report) -> Devices:
    from gatviz.training.devices import find_devices, listed_cards

    if listed_cards():  # a process that has tried a card holds some of its memory until it ends
        report.retire()
    return find_devices()


def load_torch(report: Report) -> None:
    """Ahead of the first task that needs it."""
    import_module("gatviz.training.loop")


class _Previewer:
    """Now and then, sends the run as it stands, without the graph that the server has."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._began = self._due = time.monotonic()

    def __call__(self, run_so_far: Callable[[], Run]) -> None:
        if (now := time.monotonic()) >= self._due:
            no_graph: Any = None
            self._report(Preview(replace(run_so_far(), graph=no_graph)))
            least, most = PREVIEW_SECONDS
            self._due = time.monotonic() + min(max((now - self._began) / 4, least), most)
