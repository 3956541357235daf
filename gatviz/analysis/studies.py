"""Sets of configs that answer one question together. Each keeps the given graph settings."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gatviz.config import Config, gat_and_cgat

DEPTHS = (1, 2, 4, 8, 16, 32)
MODELS = ("GAT", "GAT + residuals", "C-GAT")
USUAL_SEEDS = 3
DEEP_DROPOUT = 0.2  # at the usual 0.6 a deep network fails to train, which is not collapse


def other_seeds(config: Config, count: int = 5) -> list[Config]:
    """This config's block of seeds, so that neighbouring seeds share their runs."""
    first = min(config.seed // count * count, 2**32 - count)
    return [replace(config, seed=first + n) for n in range(count)]


def ladder(config: Config) -> dict[str, Config]:
    """From no attention to C-GAT. The three middle rungs each add one part to plain GATv2."""
    gat, cgat = gat_and_cgat(config)
    bare = replace(cgat, top_k=None, graph_weight=0, class_weight=0)
    return {
        "Uniform attention": replace(gat, scoring="uniform"),
        "GAT": replace(gat, scoring="gat"),
        "GATv2": replace(gat, scoring="gatv2"),
        "Graph loss only": replace(bare, graph_weight=cgat.graph_weight),
        "Class loss only": replace(bare, class_weight=cgat.class_weight),
        "Top-K only": replace(bare, top_k=cgat.top_k),
        "All (C-GAT)": cgat,
    }


def deep(config: Config, layers: int) -> Config:
    inputs, weights = (min(x, DEEP_DROPOUT) for x in (config.dropout, config.attention_dropout))
    return replace(config, layers=layers, dropout=inputs, attention_dropout=weights)


def depth_models(config: Config) -> dict[str, Config]:
    gat, cgat = (deep(replace(each, residual=False), 2) for each in gat_and_cgat(config))
    return dict(zip(MODELS, (gat, replace(gat, residual=True), cgat), strict=True))


def depth_sweep(config: Config, noise: float, seeds: int) -> list[tuple[str, Config]]:
    """Every other depth first, within each seed, so that the trend shows early."""
    return [
        (name, replace(model, layers=layers, noise=noise, seed=seed))
        for seed in range(seeds)
        for layers in (*DEPTHS[1::2], *DEPTHS[::2])
        for name, model in depth_models(config).items()
    ]


class DepthPoint(NamedTuple):
    model: str
    config: Config  # of the first seed that has finished
    summaries: list[dict[str, Any]]  # one for each finished seed

    def mean(self, measure: str) -> float:
        return float(np.mean([each[measure] for each in self.summaries]))

    def spread(self, measure: str) -> float:
        values = [each[measure] for each in self.summaries]
        return float(np.std(values, ddof=1)) if len(values) > 1 else 0.0


def depth_points(finished: list[tuple[str, Config, dict[str, Any]]]) -> list[DepthPoint]:
    """The finished runs of a depth sweep, gathered over seeds, shallowest first."""
    points: dict[tuple[str, int], DepthPoint] = {}
    for model, config, summary in finished:
        point = points.setdefault((model, config.layers), DepthPoint(model, config, []))
        point.summaries.append(summary)
    return sorted(points.values(), key=lambda point: point.config.layers)
