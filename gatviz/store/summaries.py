"""A few numbers kept beside each run, so that a chart of many runs opens none of them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from gatviz.analysis.collapse import Collapse, collapse_of_layer, hidden_layers, spread_of_layer
from gatviz.config import Config
from gatviz.data import disk
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.runs.file import load_run
from gatviz.runs.run import Run
from gatviz.store import datasets, runs

MEASURES = ("val_accuracy", "test_accuracy", "train_accuracy", *Collapse._fields)
# A point of the depth sweep needs these too, for its verdict.
SUMMARISED = (*MEASURES, "best_train_accuracy", "first_spread")

Summary = dict[str, Any]  # all that is SUMMARISED, or an "error"


def stored_summary(graph: Graph, config: Config, device: str = "auto") -> Summary | None:
    """Return the summary of a stored run, or None if the run has never been stored.

    A summary that lacks a measure, as an earlier release's may, is computed again from its run.
    """
    request = datasets.request_to_train(graph.upload, config)
    path = datasets.run_path(request, graph, device)  # which may be that of an uploaded run
    # A summary stays when its run is evicted, so look for one from any suitable device.
    for place in [path] if disk.exists(path) else runs.places_for(graph, config, device):
        with suppress(OSError, ValueError), disk.opened(place.with_suffix(".json")) as file:
            summary = dict(json.load(file))
            if summary.keys() >= set(SUMMARISED):
                return summary
    with suppress(InputError):
        return note_summary(load_run(path), path)
    return None


def note_summary(run: Run, path: Path) -> Summary:
    """Compute a run's summary, store it beside the run's path, and return it."""
    summary = {f"{part}_accuracy": value for part, value in run.accuracy.items()}
    summary |= collapse_of_layer(run, max(hidden_layers(run), 1))._asdict()
    by_epoch = run.history.get("train_accuracy", ())
    summary["best_train_accuracy"] = float(max(by_epoch, default=run.accuracy["train"]))
    summary["first_spread"] = spread_of_layer(run, 1)
    disk.keep_text(path.with_suffix(".json"), json.dumps(summary), private=bool(run.graph.upload))
    return summary
