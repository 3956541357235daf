"""Sets of configs that answer one question together. Each keeps the given graph settings."""

from dataclasses import replace

from gatviz.config import Config, gat_and_cgat

DEPTHS = (1, 2, 4, 8, 16, 32)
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
    dropouts = {
        name: min(getattr(config, name), DEEP_DROPOUT) for name in ("dropout", "attention_dropout")
    }
    return replace(config, layers=layers, **dropouts)


def depth_models(config: Config) -> dict[str, Config]:
    gat, cgat = (deep(replace(each, residual=False), 2) for each in gat_and_cgat(config))
    return {"GAT": gat, "GAT + residuals": replace(gat, residual=True), "C-GAT": cgat}


def depth_sweep(config: Config, noise: float, seeds: int) -> list[tuple[str, Config]]:
    """Shallow before deep within each seed, so that the trend shows early."""
    return [
        (name, replace(model, layers=layers, noise=noise, seed=seed))
        for seed in range(seeds)
        for layers in DEPTHS
        for name, model in depth_models(config).items()
    ]
