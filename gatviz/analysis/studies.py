"""Sets of configs that answer one question together, and statistics over their seeds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gatviz.config import Config, is_constrained
from gatviz.presets import FOLLOW_DEPTH, SHALLOW_LAYERS, Choices, Presets, model_name

USUAL_SEEDS = 3
HEADLINE_SEEDS = 10  # C-GAT's lead over GAT moves by two points between sets of five
CONFIDENCE = 0.95
MLP = "MLP"
WITH_ROOT = "GAT + root weight"


class Cure(NamedTuple):
    """A remedy that people try against oversmoothing. Not all of them work."""

    title: str
    sentence: str
    settings: dict[str, Any]

    @property
    def model(self) -> str:
        return f"GAT + {self.title}"


CURES = {
    "residual": Cure(
        "residuals",
        "Each layer adds its input to its output. Its weights also start smaller than plain GAT's, "
        "which is a second difference between the two.",
        {"residual": True},
    ),
    "pair-norm": Cure(
        "PairNorm",
        "Each layer subtracts the mean of all nodes' features, and scales what is left back to a "
        "fixed size. That keeps the spread high by design, so see whether the classes stay apart.",
        {"norm": "pair"},
    ),
    "layer-norm": Cure(
        "LayerNorm",
        "Each layer centres and scales every node by itself, which fixes the size of its features. "
        "Nodes of one size can still all point the same way.",
        {"norm": "layer"},
    ),
    "initial-residual": Cure(
        "initial residual",
        "Each layer takes a fifth of its output from the first layer, so a node never loses "
        "what it started with.",
        {"initial_residual": 0.2},
    ),
    "drop-edges": Cure(
        "DropEdge",
        "Each training step hides half of the links at random. It acts only in training, so an "
        "untrained network is unchanged.",
        {"drop_edges": 0.5},
    ),
    "top-k": Cure(
        "top-K",
        "Each node keeps only the 4 edges with the highest attention scores. Before "
        "training, those scores are random.",
        {"top_k": 4},
    ),
}


def study_choices(presets: Presets, config: Config) -> Choices:
    """Return the settings that a study keeps from the run on show.

    The study itself sets the links, the depth, the remedies and the seeds.
    """
    cures = {name for cure in CURES.values() for name in cure.settings}
    if is_constrained(config):
        cures.remove("top_k")  # a part of the model
    of_its_depth = FOLLOW_DEPTH if config.layers > SHALLOW_LAYERS else ()
    return presets.choices(config).without("links", "layers", "seed", *cures, *of_its_depth)


def control_of(config: Config) -> Config:
    """Return the same network without links. It sees no false links, so all noises share it."""
    return replace(config, links=False, noise=0)


def five_models(presets: Presets, config: Config) -> dict[str, Config]:
    """Return the five models' configs by name.

    The given config stands for its own model, so that its run is not trained twice.
    """
    models = [presets.as_model(config, x) for x in ("gcn", "gat", "gatv2", "cosine", "cgat")]
    by_name = {model_name(each): each for each in models}
    if model_name(config) in by_name:
        by_name[model_name(config)] = config
    return by_name


def other_seeds(config: Config, count: int = 5) -> list[Config]:
    """Return the config under each seed of its block, so that nearby seeds share their runs."""
    first = min(config.seed // count * count, 2**32 - count)
    return [replace(config, seed=first + n) for n in range(count)]


def repeats(config: Config, count: int) -> list[Config]:
    """Return the config under seeds 0, 1, ... Each has its own weights, split and false links."""
    return [replace(config, seed=seed, data_seed=seed) for seed in range(count)]


def ablation_models(presets: Presets, config: Config) -> dict[str, Config]:
    """Return Ablation's configs by name, from no links and no attention up to C-GAT.

    Each "only" model adds one part of C-GAT to plain GATv2. The last is GAT with a root weight.
    """
    choices = study_choices(presets, config).without("data_seed", "root_weight")
    gat, cgat = (presets.config(x, **choices.with_preset(x).settings) for x in ("gat", "cgat"))
    bare = replace(cgat, top_k=None, graph_weight=0, class_weight=0)
    return {
        MLP: control_of(gat),
        "GCN": presets.as_model(gat, "gcn"),
        "Uniform attention": replace(gat, scoring="uniform"),
        "GAT": gat,
        "GATv2": replace(gat, scoring="gatv2"),
        "Cosine": replace(gat, scoring="cosine"),
        "Graph loss only": replace(bare, graph_weight=cgat.graph_weight),
        "Class loss only": replace(bare, class_weight=cgat.class_weight),
        "Top-K only": replace(bare, top_k=cgat.top_k),
        "All (C-GAT)": cgat,
        WITH_ROOT: replace(gat, root_weight=True),
    }


def comparable_seeds(finished: Iterable[set[int]]) -> list[int]:
    """Return the seeds over which the points of an unfinished sweep can be compared.

    `finished` has each point's finished seeds. The result is the seeds that every point with any
    result has. If the points share none, it is the one seed that most of them have.
    """
    begun = [seeds for seeds in finished if seeds]
    if not begun:
        return []
    counts = Counter(seed for seeds in begun for seed in sorted(seeds))
    return sorted(set.intersection(*begun)) or [counts.most_common(1)[0][0]]


class Interval(NamedTuple):
    """A mean over seeds, with its confidence interval."""

    mean: float
    low: float
    high: float
    seeds: int


def interval(values: ArrayLike) -> Interval:
    """Return the mean over the seeds, with Student's t interval. One seed gives no bounds."""
    from scipy.special import stdtrit

    each = np.asarray(values, dtype=float)
    mean, seeds = float(each.mean()), len(each)
    if seeds == 1:
        return Interval(mean, -np.inf, np.inf, seeds)
    half = float(stdtrit(seeds - 1, (1 + CONFIDENCE) / 2) * each.std(ddof=1) / np.sqrt(seeds))
    return Interval(mean, mean - half, mean + half, seeds)


def paired_difference(values: ArrayLike, others: ArrayLike) -> Interval:
    """Subtract `others` from `values` seed by seed, so that the luck of a shared split cancels."""
    own, other = np.stack([np.asarray(values), np.asarray(others)])  # refuses unequal counts
    return interval(own - other)


def is_within_spread(values: ArrayLike, others: ArrayLike) -> bool:
    """Return whether the seeds alone could explain the difference, in either direction."""
    step = paired_difference(values, others)
    return not (step.low > 0 or step.high < 0)  # so that NaN is no gain either
