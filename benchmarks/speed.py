"""Time an epoch (one step and one evaluation) beside PyG's GATConv, and see how it scales.

python -m benchmarks.speed [--device cuda] [--threads N] [--rounds N] [pyg] [scaling] [large]

With no part named it runs pyg, and both sides have two threads.
"""

import argparse
import threading
import time
import warnings
from collections.abc import Callable, Mapping
from statistics import median
from typing import NamedTuple

import numpy as np
import psutil
import torch

import gatviz
from benchmarks.baseline import StockTrainer
from benchmarks.setup import machine, use_local_data
from gatviz.analysis.collapse import collapse_by_layer
from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.model import plain
from gatviz.model.ops import Ops
from gatviz.training.defaults import one_thread
from gatviz.training.devices import choose_device
from gatviz.training.threads import set_threads
from gatviz.training.trainer import Trainer

Epoch = Callable[[], object]
SECONDS_A_TURN = 0.25
RATIOS = [
    ("stock PyG", "gat-paper"),
    ("sparse PyG", "gat-paper"),
    ("gat-paper, one thread", "gat-paper"),
    ("cgat", "gat"),
]


class Terms(NamedTuple):
    device: torch.device
    threads: int
    rounds: int  # that count, after one to warm up


def synthetic(nodes: int, links: int, hub: int = 0) -> Graph:
    """Random links, 128 dense features and 7 random classes. Node 0 gets `hub` more links."""
    rng = np.random.default_rng(0)
    spokes = np.stack([np.zeros(hub, int), np.arange(1, hub + 1)])
    return Graph(
        title="Synthetic",
        ids=tuple(map(str, range(nodes))),
        classes=tuple("abcdefg"),
        features=rng.standard_normal((nodes, 128), dtype=np.float32),
        labels=rng.integers(7, size=nodes),
        links=np.hstack([rng.integers(nodes, size=(2, links)), spokes]),
    )


def ours(graph: Graph, config: Config, terms: Terms, ops: Ops | None = None) -> Epoch:
    """As `train` runs it: torch keeps to one thread, and the kernels share their work out."""
    trainer = Trainer(graph, config, terms.device, ops)

    def epoch() -> object:
        set_threads(terms.threads)
        with one_thread():
            return trainer.epoch()

    return epoch


def race(contenders: Mapping[str, Epoch], terms: Terms) -> dict[str, float]:
    """Median milliseconds. They take turns, so that a busy spell slows all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for round_ in range(terms.rounds + 1):
        for name, epoch in contenders.items():
            turn_ends = time.perf_counter() + SECONDS_A_TURN
            while (began := time.perf_counter()) < turn_ends:
                epoch()
                if terms.device.type != "cpu":
                    torch.accelerator.synchronize()
                if round_ > 0:
                    times[name].append(1000 * (time.perf_counter() - began))
    return {name: median(values) for name, values in times.items()}


def peak_megabytes(epoch: Epoch, device: torch.device) -> float:
    """The most tensor memory that one epoch holds on top of its data and weights."""
    if device.type == "cuda":
        torch.cuda.reset_peak_memory_stats()
        before = torch.cuda.memory_allocated()
        epoch()
        return (torch.cuda.max_memory_allocated() - before) / 1e6
    with torch.autograd.profiler.profile(profile_memory=True) as profile:
        epoch()
    assert profile.kineto_results is not None
    events = sorted(profile.kineto_results.events(), key=lambda event: event.start_ns())
    return np.cumsum([e.nbytes() for e in events if e.name() == "[memory]"]).max() / 1e6


def table(title: str, contenders: Mapping[str, Epoch], terms: Terms) -> dict[str, float]:
    times = race(contenders, terms)
    print(f"\n| {title} | ms an epoch | peak MB |\n|---|---|---|")
    for name, epoch in contenders.items():
        megabytes = peak_megabytes(epoch, terms.device)
        print(f"| {name} | {times[name]:.1f} | {megabytes:.0f} |", flush=True)
    return times


def against_pyg(terms: Terms) -> None:
    times = {}
    for name in ("cora-planetoid", "citeseer", "pubmed"):
        graph, paper = gatviz.load(name), gatviz.preset("gat-paper")
        contenders: dict[str, Epoch] = {
            "stock PyG": StockTrainer(graph, paper, terms.device).epoch,
            "sparse PyG": StockTrainer(graph, paper, terms.device, sparse=True).epoch,
            "gat-paper, plain": ours(graph, paper, terms, plain),
            "gat-paper, one thread": ours(graph, paper, terms._replace(threads=1)),
        }
        for preset in ("gat-paper", "gat", "cgat"):
            contenders[preset] = ours(graph, gatviz.preset(preset), terms)
        times[graph.title] = table(graph.title, contenders, terms)

    print(f"\n| Ratio of times | {' | '.join(times)} |\n|---|{'---|' * len(times)}")
    for slow, quick in RATIOS:
        ratios = (f"{ms[slow] / ms[quick]:.2f}" for ms in times.values())
        print(f"| {slow} / {quick} | {' | '.join(ratios)} |")


def scaling(terms: Terms) -> None:
    cases = {
        "5,000 nodes, 25,000 links, 2 layers": (synthetic(5_000, 25_000), 2),
        "10x the links": (synthetic(5_000, 250_000), 2),
        "10x the nodes and links": (synthetic(50_000, 250_000), 2),
        "10x the layers": (synthetic(5_000, 25_000), 20),
        "a star of 1,000": (synthetic(1_001, 0, hub=1_000), 2),
        "a star of 10,000": (synthetic(10_001, 0, hub=10_000), 2),
    }
    contenders = {
        name: ours(graph, gatviz.preset("cgat", layers=layers), terms)
        for name, (graph, layers) in cases.items()
    }
    table("cgat on synthetic graphs", contenders, terms)


def large(terms: Terms) -> None:
    """This part runs first, because the peak is that of the whole process."""
    process, peak, finished = psutil.Process(), [0], threading.Event()

    def watch_memory() -> None:
        while not finished.wait(0.01):
            peak[0] = max(peak[0], process.memory_info().rss)

    threading.Thread(target=watch_memory, daemon=True).start()
    graph, began = synthetic(170_000, 1_150_000), time.perf_counter()
    run = gatviz.train(graph, gatviz.preset("cgat", epochs=10), str(terms.device))
    trained = time.perf_counter()
    gatviz.predictions(run)
    gatviz.attention(gatviz.what_if(run, top_k=2), node="0")
    gatviz.diffuse(run, 16)
    collapse_by_layer(run)
    finished.set()
    print(
        f"\nSynthetic, {graph.num_nodes:,} nodes, {len(run.trace.edges):,} edges: 10 epochs of "
        f"cgat in {trained - began:.0f} s, inspected in {time.perf_counter() - trained:.0f} s, "
        f"peak {peak[0] / 1e9:.1f} GB resident."
    )


def main() -> None:
    parts = {"large": large, "pyg": against_pyg, "scaling": scaling}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["pyg"], help=", ".join(parts))
    parser.add_argument("--device", default="auto")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(parts) or min(arguments.threads, arguments.rounds) < 1:
        parser.error(f"the parts are {', '.join(parts)}; threads and rounds are from 1")
    warnings.filterwarnings("ignore", "Sparse")
    torch.set_num_threads(arguments.threads)
    set_threads(arguments.threads)
    use_local_data()
    terms = Terms(choose_device(arguments.device), arguments.threads, arguments.rounds)
    print(f"{machine()}; on {terms.device}")
    for name, part in parts.items():
        if name in arguments.parts:
            part(terms)


if __name__ == "__main__":
    main()
