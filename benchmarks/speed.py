"""Time an epoch (one step and one evaluation) beside PyG's GATConv, and see how it scales.

python -m benchmarks.speed [--device cuda] [--threads N] [pyg] [scaling] [large]
"""

import argparse
import threading
import time
import warnings
from collections.abc import Callable, Mapping
from statistics import median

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
from gatviz.training.devices import choose_device, one_thread
from gatviz.training.trainer import Trainer

Epoch = Callable[[], object]
ROUNDS, SECONDS_A_TURN = 7, 0.25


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


def ours(graph: Graph, config: Config, device: torch.device, ops: Ops | None = None) -> Epoch:
    """On one thread, as `train` runs it. PyG has all of --threads."""
    return one_thread()(Trainer(graph, config, device, ops).epoch)


def race(contenders: Mapping[str, Epoch], device: torch.device) -> dict[str, float]:
    """Median milliseconds. They take turns, so that a busy spell slows all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for round_ in range(ROUNDS + 1):
        for name, epoch in contenders.items():
            turn_ends = time.perf_counter() + SECONDS_A_TURN
            while (began := time.perf_counter()) < turn_ends:
                epoch()
                if device.type != "cpu":
                    torch.accelerator.synchronize()
                times[name] += [1000 * (time.perf_counter() - began)] * (round_ > 0)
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


def table(title: str, contenders: Mapping[str, Epoch], device: torch.device) -> dict[str, float]:
    times = race(contenders, device)
    print(f"\n| {title} | ms an epoch | peak MB |\n|---|---|---|")
    for name, epoch in contenders.items():
        print(f"| {name} | {times[name]:.1f} | {peak_megabytes(epoch, device):.0f} |", flush=True)
    return times


def against_pyg(device: torch.device) -> None:
    for name in ("cora-planetoid", "citeseer", "pubmed"):
        graph, paper = gatviz.load(name), gatviz.preset("gat-paper")
        contenders: dict[str, Epoch] = {
            "stock PyG": StockTrainer(graph, paper, device).epoch,
            "sparse PyG": StockTrainer(graph, paper, device, sparse=True).epoch,
            "gat-paper, plain": ours(graph, paper, device, plain),
        }
        for preset in ("gat-paper", "gat", "cgat"):
            contenders[preset] = ours(graph, gatviz.preset(preset), device)
        ms = table(graph.title, contenders, device)
        print(
            f"\ngat-paper is {ms['stock PyG'] / ms['gat-paper']:.1f}x stock PyG and "
            f"{ms['sparse PyG'] / ms['gat-paper']:.1f}x sparse PyG. "
            f"cgat takes {ms['cgat'] / ms['gat']:.2f}x the time of gat."
        )


def scaling(device: torch.device) -> None:
    cases = {
        "5,000 nodes, 25,000 links, 2 layers": (synthetic(5_000, 25_000), 2),
        "10x the links": (synthetic(5_000, 250_000), 2),
        "10x the nodes and links": (synthetic(50_000, 250_000), 2),
        "10x the layers": (synthetic(5_000, 25_000), 20),
        "a star of 1,000": (synthetic(1_001, 0, hub=1_000), 2),
        "a star of 10,000": (synthetic(10_001, 0, hub=10_000), 2),
    }
    contenders = {
        name: ours(graph, gatviz.preset("cgat", layers=layers), device)
        for name, (graph, layers) in cases.items()
    }
    table("cgat on synthetic graphs", contenders, device)


def large(device: torch.device) -> None:
    """This part runs first, because the peak is that of the whole process."""
    process, peak, finished = psutil.Process(), [0], threading.Event()

    def watch_memory() -> None:
        while not finished.wait(0.01):
            peak[0] = max(peak[0], process.memory_info().rss)

    threading.Thread(target=watch_memory, daemon=True).start()
    graph, began = synthetic(170_000, 1_150_000), time.perf_counter()
    run = gatviz.train(graph, gatviz.preset("cgat", epochs=10), str(device))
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
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--device", default="auto")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", "Sparse")
    torch.set_num_threads(arguments.threads)
    use_local_data()
    device = choose_device(arguments.device)
    print(f"{machine()}; on {device}")
    for name in arguments.parts:
        parts[name](device)


if __name__ == "__main__":
    main()
