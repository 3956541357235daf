"""Search on validation accuracy alone: for presets, a root weight's recipe, and the deep rule.

python -m benchmarks.tune [gat] [cgat] [root] [deep]
"""

import sys
from contextlib import closing
from itertools import product
from typing import Any, NamedTuple

import numpy as np

import gatviz
from benchmarks.results import cases
from benchmarks.setup import use_local_data
from benchmarks.trials import Trials
from gatviz import cores
from gatviz.analysis.studies import CURES, repeats
from gatviz.config import Config
from gatviz.presets import DROPOUTS, Choices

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

DEEP_LAYERS = (8, 32)
DEEP_MEASURES = ("val_accuracy", "best_train_accuracy")
DEEP_MODELS = {
    "GAT": Choices("gat", {}),
    "No links": Choices("mlp", {}),
    "C-GAT": Choices("cgat", {}),
    **{cure.title: Choices("gat", cure.settings) for cure in CURES.values()},
}


class DeepRule(NamedTuple):
    rate_times_layers: float | None  # None keeps the shallow presets' rate
    dropout: float
    epochs: int

    def config(self, model: Choices, layers: int) -> Config:
        shallow = gatviz.preset(model.preset)
        rates = {name: min(getattr(shallow, name), self.dropout) for name in DROPOUTS}
        lr = self.rate_times_layers / layers if self.rate_times_layers else shallow.lr
        settings = model.settings | rates
        return gatviz.preset(model.preset, layers=layers, lr=lr, epochs=self.epochs, **settings)


DEEP_RULES = [
    *(DeepRule(rate, 0, 200) for rate in (0.032, 0.016, 0.064)),
    DeepRule(0.032, 0.2, 200),
    DeepRule(None, 0.2, 100),
]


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

    def accuracy(data: str, config: Config) -> float:
        configs = repeats(config, WISCONSIN_SEEDS if data == "wisconsin" else len(SEEDS))
        return 100 * trials.values(data, configs, "val_accuracy").mean()

    leads = []  # [case, candidate]
    for data, noise in cases().values():
        mlp = accuracy(data, gatviz.preset("mlp"))
        bar = max(mlp, accuracy(data, gatviz.preset("gat", noise=noise)))
        configs = [gatviz.preset(name, noise=noise, **each) for name, each in ROOT_CANDIDATES]
        leads.append([accuracy(data, config) - bar for config in configs])
    by_candidate = np.transpose(leads).round(1)
    means, falls_short = by_candidate.mean(axis=1), by_candidate.min(axis=1) <= -2
    print(f"\nroot: the mean lead, then {'; '.join(cases())}")
    for row in np.lexsort((-means, falls_short)):
        print(f"{means[row]:.1f}", by_candidate[row], *ROOT_CANDIDATES[row], flush=True)


def search_deep(trials: Trials) -> None:
    """On Cora, with one seed. A rule must also let the network without links fit."""
    print(f"\ndeep: the mean, then validation (best training) of {', '.join(DEEP_MODELS)}")
    for rule, layers in product(DEEP_RULES, DEEP_LAYERS):
        found = trials.results("cora", [rule.config(x, layers) for x in DEEP_MODELS.values()])
        val, fit = (100 * np.array([x[name] for x in found]) for name in DEEP_MEASURES)
        cells = (f"{one:.1f} ({other:.0f})" for one, other in zip(val, fit, strict=True))
        print(rule, f"{layers} layers: {val.mean():.1f}:", *cells, flush=True)


if __name__ == "__main__":
    use_local_data()
    over_trials = {"root": search_root, "deep": search_deep}
    for part in sys.argv[1:] or [*CANDIDATES, *over_trials]:
        if part in over_trials:
            with closing(Trials(cores.count())) as trials:
                over_trials[part](trials)
        else:
            search(part)
