"""A few numbers kept beside each run, so that a chart of many runs opens none of them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from gatviz.analysis.collapse import Collapse, collapse_of_layer, hidden_layers
from gatviz.config import Config
from gatviz.data import disk
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.runs.file import load_run
from gatviz.runs.run import Run
from gatviz.store import datasets, runs

MEASURES = ("val_accuracy", "test_accuracy", "train_accuracy", *Collapse._fields)

Summary = dict[str, Any]  # the MEASURES, or an "error"


def stored_summary(graph: Graph, config: Config, device: str = "auto") -> Summary | None:
    request = datasets.request_to_train(graph.upload, config)
    path = datasets.run_path(request, graph, device)  # which may be that of an uploaded run
    with suppress(OSError, ValueError):
        return dict(json.loads(path.with_suffix(".json").read_bytes()))
    with suppress(InputError):
        return note_summary(load_run(path), path)
    return None


def note_summary(run: Run, path: Path) -> Summary:
    summary = {f"{part}_accuracy": value for part, value in run.accuracy.items()}
    summary |= collapse_of_layer(run, max(hidden_layers(run), 1))._asdict()
    with suppress(OSError):  # it can be worked out again
        disk.write_text(path.with_suffix(".json"), json.dumps(summary))
    return summary


def stored_baseline(graph: Graph, config: Config, kind: str) -> dict[str, float] | None:
    """Accuracy by the part of the split."""
    with suppress(OSError, ValueError):
        return dict(json.loads(_baseline_path(graph, config, kind).read_bytes()))
    return None


def note_baseline(graph: Graph, config: Config, kind: str, numbers: dict[str, float]) -> None:
    path = _baseline_path(graph, config, kind)
    with disk.writing_in(path.parent, private=bool(graph.upload)):
        disk.write_text(path, json.dumps(numbers))


def _baseline_path(graph: Graph, config: Config, kind: str) -> Path:
    return runs.path_for(graph, config, "cpu").with_suffix(f".{kind}.json")
