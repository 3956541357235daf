"""What the app asks of a worker. torch is imported inside, so the server can name these freely."""

from pathlib import Path

from gatviz.config import Config
from gatviz.data.catalogue import load
from gatviz.data.layout import ensure_positions
from gatviz.runs import store
from gatviz.training.jobs import Report


def train_and_store(data: str, config: Config, device: str, report: Report) -> Path:
    """Fetch and lay out the graph if need be, train, report each epoch, and store the run."""
    from gatviz.training.loop import train_watched

    graph = load(data)
    ensure_positions(graph)
    return store.keep(train_watched(graph, config, device, report))


def describe_devices(report: Report) -> tuple[dict[str, str], str | None]:
    """The devices on offer, and why CUDA is not among them if it is not."""
    from gatviz.training.devices import available_devices, why_no_cuda

    return available_devices(), why_no_cuda()


def reference_accuracy(data: str, config: Config, kind: str, report: Report) -> dict[str, float]:
    from gatviz.training.baselines import baseline_accuracy

    return baseline_accuracy(load(data), config, kind)
