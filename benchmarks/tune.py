"""Search for better `gat` and `cgat` presets. Only validation accuracy is ever read.

python -m benchmarks.tune [gat] [cgat]
"""

import sys
from itertools import product
from typing import Any

import numpy as np

import gatviz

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


def search(name: str) -> None:
    cases = list(product(CANDIDATES[name], NOISES, SEEDS))
    configs = [gatviz.preset(name, noise=n, seed=s, data_seed=s, **each) for each, n, s in cases]
    tables = [gatviz.sweep(gatviz.load(graph), configs)["val_accuracy"] for graph in GRAPHS]
    shape = len(GRAPHS), -1, len(NOISES), len(SEEDS)
    scores = 100 * np.reshape(tables, shape).mean(axis=3).transpose(
        1, 0, 2
    )  # [candidate, graph, noise]
    print(f"\n{name}: mean, then {' and '.join(GRAPHS)}, each clean and with noise=1")
    for row in np.argsort(-scores.mean(axis=(1, 2))):
        print(
            f"{scores[row].mean():.1f}",
            scores[row].ravel().round(1),
            CANDIDATES[name][row],
            flush=True,
        )


if __name__ == "__main__":
    for preset in sys.argv[1:] or CANDIDATES:
        search(preset)
