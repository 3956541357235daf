"""Time every public call, in Python and through the command, at a usual size and at ten times that.

OMP_NUM_THREADS=1 python -m benchmarks.calls [NAME ...]

A name picks the rows that contain it. Times are CPU seconds, so that other programs on the machine
matter less. They include the processes that a call starts. Use one thread, because idle threads
spin, which counts as CPU time.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn
from torch_geometric.nn import GAT, GATv2Conv, GraphSAGE, JumpingKnowledge

import gatviz
from benchmarks.setup import machine, use_local_data

SIZES = 3_000, 30_000  # nodes, with five links for each
CLASSES, FEATURES, EPOCHS = 6, 100, 20
QUICK = 1.0  # A call that takes fewer seconds is made twice, and the shorter time counts.

Call = tuple[str, Callable[[], Any]]


class ResidualModel(nn.Module):
    """Three layers with norms and residuals, and a classifier that reads all three."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.last = nn.Linear(FEATURES, 64), nn.Linear(3 * 64, CLASSES)
        self.convs = nn.ModuleList(GATv2Conv(64, 16, heads=4) for _ in range(3))
        self.norms = nn.ModuleList(nn.BatchNorm1d(64) for _ in range(3))
        self.join = JumpingKnowledge("cat")

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        states = [self.first(x)]
        for conv, norm in zip(self.convs, self.norms, strict=True):
            states.append(states[-1] + norm(conv(states[-1], edge_index)).relu())
        return self.last(self.join(states[1:])).log_softmax(dim=1)


def write_graph(nodes: int, folder: Path) -> None:
    """Write a graph with hubs, in which most links stay within a class, as CSV and as npz."""
    rng = np.random.default_rng(nodes)
    labels = np.arange(nodes) % CLASSES
    popularity = rng.pareto(2.5, nodes) + 0.2
    source, target = rng.choice(nodes, (2, 5 * nodes), p=popularity / popularity.sum())
    alike = (target - labels[target] + labels[source]) % nodes
    target = np.where(rng.random(len(target)) < 0.7, alike, target)
    x = (
        rng.normal(size=(nodes, FEATURES)) + 0.15 * rng.normal(size=(CLASSES, FEATURES))[labels]
    ).round(3)
    table = pd.DataFrame(x).add_prefix("f").assign(id=range(nodes), label=labels)
    table.to_csv(folder / "nodes.csv", index=False)
    pd.DataFrame({"source": source, "target": target}).to_csv(folder / "edges.csv", index=False)
    np.savez(folder / "graph.npz", x=x, y=labels, edge_index=np.stack([source, target]))


def calls(nodes: int, folder: Path) -> Iterator[Call]:
    """Yield the calls on one graph. Each that stores its result gets a new seed or a new store."""
    write_graph(nodes, folder)
    files, seeds = [folder / "edges.csv", folder / "nodes.csv"], count(100)
    graph = gatviz.load(*files)
    run = gatviz.train(graph, "cgat", "cpu", epochs=EPOCHS)
    data, sample = graph.to_pyg(gatviz.preset("gat", self_loops=False)), graph.ids[:100]
    source, node = (graph.ids[end] for end in data.edge_index[:, data.num_edges // 2])
    run.save(saved := folder / "run.gatviz")

    yield "`load`, two CSV files", lambda: gatviz.load(*files)
    yield "`pandas.read_csv`, the same", lambda: list(map(pd.read_csv, files))
    yield "`load`, npz", lambda: gatviz.load(folder / "graph.npz")
    yield "`to_pyg`", graph.to_pyg
    yield "`from_pyg`", lambda: gatviz.from_pyg(data)
    yield "`train`, `cgat`", lambda: gatviz.train(graph, "cgat", "cpu", epochs=EPOCHS)
    yield "`save`", lambda: run.save(saved)
    yield "`load_run`", lambda: gatviz.load_run(saved)
    for name in ("predictions", "attention", "history", "diffuse"):
        yield f"`{name}`", partial(getattr(gatviz, name), run)
    yield "`collapse`", lambda: gatviz.collapse(replace(run))  # A run remembers this result.
    for name in ("influence", "sensitivity", "similarity"):
        yield f"`{name}`", partial(getattr(gatviz, name), run, node)
    yield "`hidden`", lambda: gatviz.hidden(run, 1)
    yield "`explain_edge`", lambda: gatviz.explain_edge(run, source, node)
    yield "`what_if`, a link cut", lambda: gatviz.what_if(run, drop_links=[(source, node)])
    yield "`faithfulness`, 100 nodes, `max_edges=20`", lambda: gatviz.faithfulness(run, sample, 20)
    yield "`show`, saved as PDF", lambda: gatviz.show(run, node).save(folder / "figure.pdf")
    yield "`explore`, saved", lambda: gatviz.explore(run, node).save(folder / "explorer.html")

    torch.manual_seed(0)
    models = {
        "GAT": GAT(FEATURES, 64, 2, CLASSES, heads=8),
        "residual GATv2": ResidualModel(),
        "GraphSAGE": GraphSAGE(FEATURES, 64, 2, CLASSES),
    }
    for name, model in models.items():
        yield from on_a_recording(name, model.eval(), data, (source, node))
    conv = gatviz.CGATConv(FEATURES, 8, heads=8, top_k=4)
    yield "`CGATConv`, forward and backward", lambda: conv(data.x, data.edge_index).sum().backward()
    yield "`check_layer`", lambda: gatviz.check_layer(conv, FEATURES)

    def configs() -> list[gatviz.Config]:
        return [gatviz.preset("gat", epochs=EPOCHS, seed=next(seeds)) for _ in range(4)]

    def command(words: str) -> None:
        given = [*words.split(), "--data", *map(str, files), "--epochs", str(EPOCHS)]
        environment = os.environ | {"GATVIZ_HOME": tempfile.mkdtemp(dir=folder)}
        arguments = [sys.executable, "-m", "gatviz", *given, "--device", "cpu"]
        subprocess.run(arguments, env=environment, check=True, capture_output=True)

    yield "`sweep`, 4 runs", lambda: gatviz.sweep(graph, configs(), device="cpu", workers=1)
    yield (
        "`compare`, 4 runs",
        lambda: gatviz.compare(graph, ["mlp", "gat"], 2, device="cpu", workers=1, epochs=EPOCHS),
    )
    yield "`gatviz train`", lambda: command("train")
    yield "`gatviz sweep`, 4 runs", lambda: command("sweep --preset gat --seed 0,1,2,3 --workers 1")
    yield (
        "`gatviz compare`, 4 runs",
        lambda: command("compare --preset mlp,gat --seeds 2 --workers 1"),
    )


def on_a_recording(name: str, model: nn.Module, data: Any, link: tuple[str, str]) -> Iterator[Call]:
    run = gatviz.from_model(model, data)
    yield f"{name}: one forward pass", torch.no_grad()(lambda: model(data.x, data.edge_index))
    yield f"{name}: `from_model`", lambda: gatviz.from_model(model, data)
    yield f"{name}: `what_if`, a link cut", lambda: gatviz.what_if(run, drop_links=[link])
    if run.trace.has_scores:
        yield f"{name}: `what_if`, `top_k=2`", lambda: gatviz.what_if(run, top_k=2)
        yield f"{name}: `what_if`, `uniform`", lambda: gatviz.what_if(run, uniform=True)
    yield f"{name}: `sensitivity`", lambda: gatviz.sensitivity(run, link[1])


def faithfulness_on_citeseer() -> Callable[[], Any]:
    graph = gatviz.load("citeseer")
    data = graph.to_pyg(gatviz.preset("gat", self_loops=False))
    run = gatviz.from_model(GAT(data.num_features, 64, 4, len(graph.classes), heads=8), data)
    nodes = np.random.default_rng(0).choice(graph.ids, 100, replace=False).tolist()
    return lambda: gatviz.faithfulness(run, nodes, max_edges=20)


def seconds(call: Callable[[], Any]) -> float:
    """Return the CPU time of a call, and of the processes that it started and ended."""
    before = os.times()
    own = time.process_time()
    call()
    after = os.times()
    return time.process_time() - own + sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""])
    names = parser.parse_args().names
    warnings.simplefilter("ignore")
    print(machine())
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GATVIZ_HOME"] = folder
        for nodes in SIZES:
            for name, call in calls(nodes, Path(folder)):
                if any(each in name for each in names):
                    taken = seconds(call)
                    # A second `explore` would find the map laid out already.
                    if taken < QUICK and "explore" not in name:
                        taken = min(taken, seconds(call))
                    times.setdefault(name, []).append(taken)
                    print(f"{nodes:,} nodes, {name}: {taken:.3f}", file=sys.stderr, flush=True)
        print(f"| CPU seconds | {SIZES[0]:,} nodes | {SIZES[1]:,} nodes |\n|---|---|---|")
        for name, (usual, large) in times.items():
            print(f"| {name} | {usual:.3g} | {large:.3g} |", flush=True)
        if any(each in "faithfulness on CiteSeer" for each in names):
            use_local_data()
            print(f"faithfulness on CiteSeer: {seconds(faithfulness_on_citeseer()):.0f}")


if __name__ == "__main__":
    main()
