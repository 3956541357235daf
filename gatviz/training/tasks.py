"""What the app asks of a worker. torch is imported inside, so the server can name these freely."""

from pathlib import Path

from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.runs import store
from gatviz.training.jobs import Report


def train_and_store(graph: Graph, config: Config, device: str, report: Report) -> Path:
    """Reports each epoch's measures, and returns where the run is stored."""
    from gatviz.training.loop import train_watched

    return store.keep(train_watched(graph, config, device, report))


def prepare_graph(name: str, report: Report) -> None:
    """Download a catalogue graph and lay it out, so that the server can open it at once."""
    from gatviz.data.catalogue import load
    from gatviz.data.layout import ensure_positions

    ensure_positions(load(name))


def describe_devices(report: Report) -> tuple[dict[str, str], str | None]:
    """The devices on offer, and why CUDA is not among them if it is not."""
    from gatviz.training.devices import available_devices, why_no_cuda

    return available_devices(), why_no_cuda()
