"""Search for better presets, and for a recipe with a root weight, on validation accuracy alone.

python -m benchmarks.tune [gat] [cgat] [root]
"""

import sys
from contextlib import closing
from itertools import product
from typing import Any

import numpy as np

import gatviz
from benchmarks.results import cases
from benchmarks.setup import use_local_data
from benchmarks.trials import SUMMARY, Trials
from gatviz import cores
from gatviz.analysis.studies import repeats
from gatviz.config import Config
from gatviz.presets import Choices

GRAPHS, NOISES, SEEDS = ("cora", "citeseer"), (0, 1), range(3)

_GAT_SPACE: dict[str, list[Any]] = {
    "output_heads": [1, 8],
    "lr": [0.005, 0.01, 0.02],
    "dropout": [0.4, 0.6, 0.75],
    "attention_dropout": [0, 0.3, 0.6],
    "weight_decay": [5e-5, 5e-4, 5e-3],
}
_GAT_GRID = [dict(zip(_GAT_SPACE, row, strict=True)) for row in product(*_GAT_SPACE.values())]

_CGAT_START = {"top_k": 4, "graph_weight": 2, "class_weight": 1, "class_margin": 0.5, "lr": 0.01}
_CGAT_CHANGES: list[dict[str, Any]] = [
    {},
    {"top_k": 3},
    {"lr": 0.02},
    {"lr": 0.02, "top_k": 3},
    {"lr": 0.02, "graph_weight": 4},
    {"lr": 0.02, "graph_margin": 2},
    {"lr": 0.02, "class_weight": 2},
    {"lr": 0.02, "negatives": "importance"},
    {"lr": 0.02, "weight_decay": 5e-5},
    {"lr": 0.02, "attention_dropout": 0.3},
    {"confident_labels": 0.7},
    {"confident_labels": 0.9},
    {"confident_labels": 0.7, "lr": 0.02, "class_weight": 2},
]

CANDIDATES = {
    "gat": [{}, *(_GAT_GRID[n] for n in np.random.default_rng(0).permutation(len(_GAT_GRID))[:45])],
    "cgat": [_CGAT_START | change for change in _CGAT_CHANGES],
}
ROOT_CANDIDATES = [
    Choices("cgat", {"root_weight": True}),
    *(
        Choices(name, {"root_weight": True, "weight_decay": decay})
        for name, decay in product(("gat", "cosine"), (5e-4, 2e-3, 5e-3))
    ),
]
WISCONSIN_SEEDS = 10  # it has only 50 validation nodes


def search(name: str) -> None:
    points = list(product(CANDIDATES[name], NOISES, SEEDS))
    configs = [gatviz.preset(name, noise=n, seed=s, data_seed=s, **each) for each, n, s in points]
    tables = [gatviz.sweep(gatviz.load(graph), configs)["val_accuracy"] for graph in GRAPHS]
    shape = len(GRAPHS), -1, len(NOISES), len(SEEDS)
    by_graph = 100 * np.reshape(tables, shape).mean(axis=3)
    scores = by_graph.transpose(1, 0, 2)  # [candidate, graph, noise]
    print(f"\n{name}: mean, then {' and '.join(GRAPHS)}, each clean and with noise=1")
    for row in np.argsort(-scores.mean(axis=(1, 2))):
        print(
            f"{scores[row].mean():.1f}",
            scores[row].ravel().round(1),
            CANDIDATES[name][row],
            flush=True,
        )


def search_root(trials: Trials) -> None:
    """By the lead over the better of an MLP and GAT: its mean, once no case is 2 points behind."""

    def accuracy(data: str, config: Config, kind: str = SUMMARY) -> float:
        configs = repeats(config, WISCONSIN_SEEDS if data == "wisconsin" else len(SEEDS))
        measure = "val_accuracy" if kind == SUMMARY else "val"
        return 100 * trials.values(data, configs, measure, kind).mean()

    leads = []  # [case, candidate]
    for data, noise in cases().values():
        mlp = accuracy(data, gatviz.preset("gat"), "MLP")
        bar = max(mlp, accuracy(data, gatviz.preset("gat", noise=noise)))
        configs = [gatviz.preset(name, noise=noise, **each) for name, each in ROOT_CANDIDATES]
        leads.append([accuracy(data, config) - bar for config in configs])
    by_candidate = np.transpose(leads).round(1)
    means, falls_short = by_candidate.mean(axis=1), by_candidate.min(axis=1) <= -2
    print(f"\nroot: the mean lead, then {'; '.join(cases())}")
    for row in np.lexsort((-means, falls_short)):
        print(f"{means[row]:.1f}", by_candidate[row], *ROOT_CANDIDATES[row], flush=True)


if __name__ == "__main__":
    use_local_data()
    for part in sys.argv[1:] or [*CANDIDATES, "root"]:
        if part == "root":
            with closing(Trials(cores.count())) as trials:
                search_root(trials)
        else:
            search(part)
