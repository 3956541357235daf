"""What the app asks of a worker. torch is imported inside, so the server can name these freely."""

import json
from contextlib import suppress
from pathlib import Path

from gatviz.config import Config
from gatviz.data import archive
from gatviz.data.graph import Graph
from gatviz.data.layout import ensure_positions
from gatviz.runs import shelf, store
from gatviz.training.jobs import Report


def train_and_store(data: str, config: Config, device: str, report: Report) -> Path:
    """Fetch and lay out the graph if need be, train, report each epoch, and store the run."""
    graph = shelf.open_graph(data)
    ensure_positions(graph)
    if (path := shelf.run_path(data, graph, config)).exists():
        return path
    from gatviz.training.loop import train_watched

    return store.keep(train_watched(graph, config, device, report))


def describe_devices(report: Report) -> tuple[dict[str, str], str | None]:
    """The devices on offer, and why CUDA is not among them if it is not."""
    from gatviz.training.devices import available_devices, why_no_cuda

    return available_devices(), why_no_cuda()


def train_reference(graph: Graph, config: Config, kind: str, report: Report) -> dict[str, float]:
    """The accuracy of PyG's MLP or GCN, noted beside the store's runs."""
    if known := stored_reference(graph, config, kind):
        return known
    from gatviz.training.baselines import baseline_accuracy

    accuracy, path = baseline_accuracy(graph, config, kind), _reference_path(graph, config, kind)
    with archive.writing_in(path.parent):
        path.write_text(json.dumps(accuracy))
    return accuracy


def stored_reference(graph: Graph, config: Config, kind: str) -> dict[str, float] | None:
    with suppress(OSError, ValueError):
        return dict(json.loads(_reference_path(graph, config, kind).read_bytes()))
    return None


def _reference_path(graph: Graph, config: Config, kind: str) -> Path:
    return store.path_for(graph, config).with_suffix(f".{kind}.json")
