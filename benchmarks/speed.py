"""Time an epoch (one step and one evaluation) beside PyG's GATConv, and see how it scales.

python -m benchmarks.speed [--device cuda] [--threads N] [--rounds N] [PART ...]

The parts are pyg, deep, arxiv, frames, scaling and large. With none it runs pyg. Both sides have
two threads.
"""

import argparse
import time
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from itertools import product
from statistics import median
from typing import NamedTuple

import numpy as np
import torch

import gatviz
from benchmarks import scale
from benchmarks.baseline import StockTrainer
from benchmarks.setup import machine, synthetic, use_local_data
from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.model import plain
from gatviz.model.ops import Ops
from gatviz.training.defaults import one_thread
from gatviz.training.devices import choose_device
from gatviz.training.filming import Camera, frame_epochs
from gatviz.training.threads import set_threads
from gatviz.training.trainer import Trainer

Epoch = Callable[[], object]
SECONDS_A_TURN = 0.25
ARXIV = 169_343, 1_166_243, 0, 40  # nodes, links, no hub, classes
DEEP_LAYERS = 32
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


def ours(
    graph: Graph, config: Config, terms: Terms, ops: Ops | None = None, keeps_frame: bool = False
) -> Epoch:
    """As `train` runs it: torch keeps to one thread, and the kernels share their work out."""
    trainer = Trainer(graph, config, terms.device, ops)
    camera = Camera(config, trainer.edges, len(graph.classes), terms.device)

    def epoch() -> object:
        set_threads(terms.threads)
        with one_thread():
            return trainer.epoch(partial(camera.take, 0) if keeps_frame else None)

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


def deep(terms: Terms) -> None:
    """With dropout, an epoch needs a forward pass more, since the evaluation cannot serve twice."""
    graph = gatviz.load("cora")
    for rate in (0, 0.2):
        config = gatviz.preset("gat", layers=DEEP_LAYERS, dropout=rate, attention_dropout=rate)
        contenders = {"stock PyG": _stock(graph, config, terms), "gat": ours(graph, config, terms)}
        times = table(f"Cora, {DEEP_LAYERS} layers, dropout {rate}", contenders, terms)
        print(f"| Ratio | {times['stock PyG'] / times['gat']:.2f} | |")


def frames(terms: Terms) -> None:
    """Time an epoch that keeps a frame against one that does not."""
    for name, model in product(("cora", "pubmed"), ("gat", "cgat")):
        graph, config = gatviz.load(name), gatviz.preset(model)
        contenders = {"plain": ours(graph, config, terms)}
        contenders["with a frame"] = ours(graph, config, terms, keeps_frame=True)
        times = table(f"{graph.title}, {model}", contenders, terms)
        share = len(frame_epochs(config.epochs)) / config.epochs
        extra = share * (times["with a frame"] / times["plain"] - 1)
        print(f"| The frames' cost, over all epochs | {extra:.1%} | |")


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
    scale.views()


def arxiv(terms: Terms) -> None:
    """The paper's network, in which each side's memory is that of a process of its own."""
    config = gatviz.preset("gat-paper", split="60/20/20", normalize_features=False)
    makers = {"stock PyG": _stock, "gat-paper": ours}
    megabytes = {
        name: scale.in_own_process(_peak_of_epochs, make, config, terms)
        for name, make in makers.items()
    }
    graph = synthetic(*ARXIV)
    terms = terms._replace(rounds=min(terms.rounds, 5))  # a stock epoch takes ten seconds
    times = race({name: make(graph, config, terms) for name, make in makers.items()}, terms)
    print("\n| Synthetic, of ogbn-arxiv's shape | ms an epoch | peak MB resident |\n|---|---|---|")
    for name in makers:
        print(f"| {name} | {times[name]:.0f} | {megabytes[name]:.0f} |")
    ratios = (f"{each['stock PyG'] / each['gat-paper']:.2f}" for each in (times, megabytes))
    print(f"| Ratio | {' | '.join(ratios)} |", flush=True)


def _stock(graph: Graph, config: Config, terms: Terms) -> Epoch:
    return StockTrainer(graph, config, terms.device).epoch


def _peak_of_epochs(make: Callable[..., Epoch], config: Config, terms: Terms) -> float:
    with scale.Peak() as peak:
        epoch = make(synthetic(*ARXIV), config, terms)
        epoch()
        epoch()
    return peak.megabytes


def main() -> None:
    parts: dict[str, Callable[[Terms], None]] = {"pyg": against_pyg, "deep": deep, "arxiv": arxiv}
    parts |= {"frames": frames, "scaling": scaling, "large": lambda terms: scale.memory_estimates()}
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
