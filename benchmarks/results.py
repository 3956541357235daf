"""Regenerate docs/results.md. Runs go through the store, so an interrupted call resumes.

python -m benchmarks.results
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

import gatviz
from benchmarks.baseline import stock_accuracy
from benchmarks.setup import machine, use_local_data
from gatviz.analysis.measures import cross_class_share
from gatviz.analysis.studies import DEPTHS, depth_models, ladder
from gatviz.analysis.weights import last_layer_weights
from gatviz.config import Config
from gatviz.data.catalogue import CATALOGUE
from gatviz.data.splits import TEST
from gatviz.jobs import store
from gatviz.jobs.pool import Pool
from gatviz.jobs.tasks import train_baseline

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
MARK = "<!-- Everything below is written by benchmarks/results.py. -->"
PUBMED_RECIPE: dict[str, Any] = {"output_heads": 8, "lr": 0.01, "weight_decay": 1e-3}
PUBLISHED = {"cora-planetoid": "83.0", "citeseer": "72.5", "pubmed": "79.0"}
NOISES = (0, 0.5, 1, 1.5, 2)
GAT, CGAT = gatviz.preset("gat"), gatviz.preset("cgat")

load = cache(gatviz.load)
Cell = tuple[str, list[Config]]  # a data set, and one setting under each seed


def seeded(data: str, config: Config, seeds: int = 5, **changes: Any) -> Cell:
    """Three seeds on PubMed, which is slow."""
    numbers = range(3 if data == "pubmed" else seeds)
    return data, [replace(config, seed=n, data_seed=n, **changes) for n in numbers]


def train_all(cells: Iterable[Cell]) -> None:
    """One sweep for each graph keeps the cores busy; `measured` then reads from the store."""
    by_graph: dict[str, list[Config]] = {}
    for data, configs in cells:
        by_graph.setdefault(data, []).extend(configs)
    for data, configs in by_graph.items():
        gatviz.sweep(load(data), configs)


def measured(cell: Cell, column: str = "test_accuracy") -> np.ndarray:
    values = gatviz.sweep(load(cell[0]), cell[1])[column].to_numpy()
    return values * (100 if column.endswith("accuracy") else 1)


def in_parallel(task: Any, cell: Cell, *more: Any) -> np.ndarray:
    pool = Pool(torch.get_num_threads())
    jobs = [pool.submit(partial(task, load(cell[0]), config, *more)) for config in cell[1]]
    pool.close()
    return np.array([100 * job.wait()["test"] for job in jobs])


def spread(values: np.ndarray, digits: int = 1) -> str:
    text = f"{np.mean(values):.{digits}f} ± {np.std(values, ddof=1):.{digits}f}"
    return text.replace("-", "−")


def table(title: str, note: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|")
    print(text := f"## {title}\n\n{note}\n\n" + "\n".join(lines), end="\n\n", flush=True)
    return text


def recipes() -> str:
    paper = gatviz.preset("gat-paper")
    cells = {
        data: seeded(data, paper, **PUBMED_RECIPE if data == "pubmed" else {}) for data in PUBLISHED
    }
    keras = seeded("cora", gatviz.preset("keras-tutorial"), 3)
    train_all([*cells.values(), keras])
    rows = [
        (
            f"`gat-paper` on {CATALOGUE[data].title}",
            spread(measured(cell)),
            spread(in_parallel(stock_accuracy, cell)),
            PUBLISHED[data],
        )
        for data, cell in cells.items()
    ]
    rows.append(("`keras-tutorial` on Cora (3 seeds)", spread(measured(keras)), "", "76.5"))
    note = (
        "PyG is `GATConv` under the same recipe and stopping rule. PubMed takes the paper's 8 "
        "output heads, rate 0.01 and decay 0.001."
    )
    return table("Published recipes", note, ("", "gatviz", "PyG", "Published"), rows)


def models() -> str:
    graphs = ("cora", "citeseer", "pubmed", "wisconsin")
    configs = {
        "GAT": GAT,
        "GATv2": gatviz.preset("gat", scoring="gatv2"),
        "`cgat-original`": gatviz.preset("cgat-original"),
        "`cgat`": CGAT,
    }
    train_all(seeded(data, config) for data in graphs for config in configs.values())
    rows = [
        (
            kind,
            *(spread(in_parallel(train_baseline, seeded(data, GAT), kind)) for data in graphs),
        )
        for kind in ("MLP", "GCN")
    ]
    rows += [
        (name, *(spread(measured(seeded(d, c))) for d in graphs)) for name, c in configs.items()
    ]
    gaps = (measured(seeded(data, CGAT)) - measured(seeded(data, GAT)) for data in graphs)
    rows.append(("`cgat` − GAT", *map(spread, gaps)))
    note = "Split 60/20/20. MLP and GCN are PyG's stock models, with GAT's width and recipe."
    return table("Clean graphs", note, ("", *(CATALOGUE[data].title for data in graphs)), rows)


def ablations() -> str:
    rungs = ladder(CGAT) | {
        "All, importance sampling": gatviz.preset("cgat", negatives="importance"),
        "All, confident labels 0.9 (our extension)": gatviz.preset("cgat", confident_labels=0.9),
    }
    cells = {
        name: [seeded("cora", c, noise=noise) for noise in (0, 1)] for name, c in rungs.items()
    }
    train_all(cell for row in cells.values() for cell in row)
    rows = [(name, *(spread(measured(cell)) for cell in row)) for name, row in cells.items()]
    return table("Ablations on Cora", "Each part of C-GAT alone.", ("", "Clean", "noise=1"), rows)


def noise() -> str:
    cells = {
        level: [seeded("cora", config, noise=level) for config in (GAT, CGAT)] for level in NOISES
    }
    train_all(cell for row in cells.values() for cell in row)
    rows = []
    for level, row in cells.items():
        gat, cgat = map(measured, row)
        gat_share, cgat_share = (
            np.array(
                [cross_class_share(run, last_layer_weights(run), TEST) for run in stored(cell)]
            )
            for cell in row
        )
        shares = (spread(x, 2) for x in (gat_share[:, 1], gat_share[:, 0], cgat_share[:, 0]))
        rows.append((level, spread(gat), spread(cgat), spread(cgat - gat), *shares))
    note = "The shares are the last layer's cross-class share of attention into test nodes."
    header = (
        "noise",
        "GAT",
        "`cgat`",
        "`cgat` − GAT",
        "Uniform share",
        "GAT's share",
        "`cgat`'s share",
    )
    return table("Added links on Cora", note, header, rows)


def stored(cell: Cell) -> list[gatviz.Run]:
    return [gatviz.load_run(store.path_for(load(cell[0]), config)) for config in cell[1]]


def diffusion() -> str:
    steps, rows = [0, 8, 32, 128, 512], []
    for name, config in (("GAT", GAT), ("`cgat`", CGAT)):
        train_all([cell := seeded("cora", config)])
        curves = np.array(
            [gatviz.diffuse(run, 512)["test_accuracy"][steps] for run in stored(cell)]
        )
        rows.append((name, *map(spread, 100 * curves.T)))
    note = "Accuracy after repeating the last layer's attention. Steps are not layers."
    return table("Diffusion on clean Cora", note, ("Steps", *steps), rows)


def depth() -> str:
    cells = {
        f"{name}, noise={level}": [seeded("cora", c, 3, noise=level, layers=n) for n in depths]
        for level, depths in ((0, DEPTHS), (1, DEPTHS[:4]))
        for name, c in depth_models(CGAT).items()
    }
    train_all(cell for row in cells.values() for cell in row)
    rows = [
        (name, *map(depth_cell, row), *[""] * (len(DEPTHS) - len(row)))
        for name, row in cells.items()
    ]
    note = (
        "Three seeds, dropout 0.2. In brackets: training accuracy, and the last hidden layer's "
        "effective rank out of 64."
    )
    return table("Depth on Cora", note, ("Layers", *DEPTHS), rows)


def depth_cell(cell: Cell) -> str:
    train, rank = (measured(cell, name).mean() for name in ("train_accuracy", "effective_rank"))
    return f"{spread(measured(cell))} ({train:.0f}" + (
        f", {rank:.0f})" if cell[1][0].layers > 1 else ")"
    )


def main() -> None:
    use_local_data()
    tables = [part() for part in (noise, diffusion, ablations, models, depth, recipes)]
    head = PAGE.read_text(encoding="utf-8").split(MARK)[0]
    PAGE.write_text("\n\n".join([head + MARK, f"Hardware: {machine()}.", *tables]) + "\n", "utf-8")


if __name__ == "__main__":
    main()
