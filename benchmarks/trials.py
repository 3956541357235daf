"""Numbers about one config on one graph. Each is noted in the store as soon as it is known.

The notes outlive the runs, which the store may evict, so a call that is cut off loses little.
"""

import json
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

import gatviz
from gatviz.analysis.history import cross_shares
from gatviz.analysis.measures import cross_class_share
from gatviz.analysis.weights import last_layer_weights
from gatviz.config import Config
from gatviz.data import disk
from gatviz.data.graph import Graph
from gatviz.data.splits import SPLIT_NAMES, TEST, TRAIN, VAL
from gatviz.jobs.job import Report
from gatviz.jobs.pool import Pool
from gatviz.jobs.tasks import train_point
from gatviz.store import runs
from gatviz.store.summaries import stored_summary

# The kinds of trial.
SUMMARY, ATTENTION, OVERFITTING, STOCK_GAT = "summary", "attention", "overfitting", "GATConv"
DIFFUSION_STEPS = (0, 8, 32, 128, 512)

Numbers = dict[str, float]

load = cache(gatviz.load)


class Trials:
    """Finds results in the store, and works out the missing ones, `workers` at a time."""

    def __init__(self, workers: int) -> None:
        self._pool = Pool(workers)

    def results(self, data: str, configs: Sequence[Config], kind: str = SUMMARY) -> list[Numbers]:
        graph = load(data)
        found = {config: _stored(graph, config, kind) for config in configs}
        jobs = {
            config: self._pool.submit(partial(_work_out, graph, config, kind))
            for config, numbers in found.items()
            if numbers is None
        }
        if jobs:
            print(f"{graph.title}: {len(jobs)} to work out ({kind})", file=sys.stderr, flush=True)
        try:
            return [found[config] or jobs[config].wait() for config in configs]
        finally:
            for job in jobs.values():
                job.cancel()

    def values(
        self, data: str, configs: Sequence[Config], measure: str, kind: str = SUMMARY
    ) -> np.ndarray:
        return np.array([numbers[measure] for numbers in self.results(data, configs, kind)])

    def test_accuracy(
        self, data: str, configs: Sequence[Config], kind: str = SUMMARY
    ) -> np.ndarray:
        return self.values(data, configs, "test_accuracy" if kind == SUMMARY else "test", kind)

    def close(self) -> None:
        self._pool.close()


def _stored(graph: Graph, config: Config, kind: str) -> Numbers | None:
    if kind == SUMMARY:
        return stored_summary(graph, config)
    note = _note(graph, config, kind)
    return json.loads(note.read_bytes()) if note.exists() else None


def _work_out(graph: Graph, config: Config, kind: str, report: Report) -> Numbers:
    if kind == SUMMARY:
        return train_point(graph, config, "cpu", report)
    if kind == ATTENTION:
        numbers = _attention(graph, config, report)
    elif kind == OVERFITTING:
        numbers = _overfitting(graph, config, report)
    else:
        from benchmarks.baseline import stock_accuracy

        numbers = stock_accuracy(graph, config)
    disk.keep_text(_note(graph, config, kind), json.dumps(numbers))
    return numbers


def _note(graph: Graph, config: Config, kind: str) -> Path:
    return runs.path_for(graph, config, "cpu").with_suffix(f".{kind}.json")


def _attention(graph: Graph, config: Config, report: Report) -> Numbers:
    """The last layer's cross-class share, and the accuracy after diffusing along that layer."""
    train_point(graph, config, "cpu", report)  # trains only if the run is not in the store
    run = gatviz.load_run(runs.path_for(graph, config))
    share = cross_class_share(run, last_layer_weights(run), TEST)
    accuracy = gatviz.diffuse(run, max(DIFFUSION_STEPS))["test_accuracy"]
    diffused = {f"step {step}": float(accuracy[step]) for step in DIFFUSION_STEPS}
    return {"share": float(share.attention), "uniform share": float(share.uniform)} | diffused


def _overfitting(graph: Graph, config: Config, report: Report) -> Numbers:
    """Return the last frame's cross-class shares. It trains, since a stored run may lack frames."""
    from gatviz.training.loop import train_watched

    run = train_watched(graph, config, "cpu", report)
    numbers: Numbers = {}
    for part in (TRAIN, VAL):
        by_frame, uniform = cross_shares(run, part)
        numbers |= {SPLIT_NAMES[part]: float(by_frame[-1]), f"uniform {SPLIT_NAMES[part]}": uniform}
    return numbers
