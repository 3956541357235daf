"""The depth sweep: which networks it trains, and the verdict on each, given its control."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis.collapse import has_collapsed
from gatviz.analysis.studies import CURES, comparable_seeds, control_of, study_choices
from gatviz.config import Config
from gatviz.presets import DROPOUTS, Presets

DEPTHS = (1, 2, 4, 8, 16, 32)
DEEPEST_WITH_NOISE = 16  # layers; by then false links have defeated both GAT and C-GAT
FITS_FROM = 0.9  # training accuracy, in any epoch

CONTROL = "GAT without links"
LEADING = ("GAT", "C-GAT", CONTROL)
MODELS = (*LEADING, *(cure.model for cure in CURES.values()))
NO_LINKS = "no-links"
RIVALS = {NO_LINKS: CONTROL} | {slug: cure.model for slug, cure in CURES.items()}  # by `cure=`
# Each point's model and depth, by its name in an address.
POINTS = {
    f"{slug}-{layers}": (model, layers)
    for slug, model in ({"gat": "GAT", "cgat": "C-GAT"} | RIVALS).items()
    for layers in DEPTHS
}


class Verdict(Enum):
    LEARNS = "it still learns"
    OVERSMOOTHING = "oversmoothing"
    HARDER = "the links make it harder to fit, though the features have not collapsed"
    FAILURE = "a failure to train, which says nothing about oversmoothing"


class DepthPoint(NamedTuple):
    """The results of one model at one depth, over several seeds."""

    model: str
    config: Config  # of the first seed that has finished
    summaries: list[dict[str, Any]]  # one for each finished seed

    def mean(self, measure: str) -> float:
        return float(np.mean([each[measure] for each in self.summaries]))

    def deviation(self, measure: str) -> float:
        values = [each[measure] for each in self.summaries]
        return float(np.std(values, ddof=1)) if len(values) > 1 else 0.0

    @property
    def fits(self) -> bool:
        return self.mean("best_train_accuracy") >= FITS_FROM


def depth_models(presets: Presets, config: Config, **settings: Any) -> dict[str, Config]:
    """Return a config for each of the MODELS. Settings that the sweep does not vary are kept."""
    choices = study_choices(presets, config).without(*DROPOUTS)  # the depth decides these
    gat, cgat = (choices.with_preset(name).settings | settings for name in ("gat", "cgat"))
    plain = presets.config("gat", **gat)
    cured = (presets.config("gat", **(gat | cure.settings)) for cure in CURES.values())
    models = plain, presets.config("cgat", **cgat), control_of(plain), *cured
    return dict(zip(MODELS, models, strict=True))


def depths_for(noise: float) -> list[int]:
    return [layers for layers in DEPTHS if not noise or layers <= DEEPEST_WITH_NOISE]


def depth_sweep(
    presets: Presets, config: Config, noise: float, seeds: int, models: Sequence[str]
) -> list[tuple[str, Config]]:
    """List the runs. Within each seed every other depth comes first, so the trend shows early."""
    depths = depths_for(noise)
    return [
        (model, run)
        for seed in range(seeds)
        for layers in (*depths[1::2], *depths[::2])
        for model, run in depth_models(
            presets, config, layers=layers, noise=noise, seed=seed
        ).items()
        if model in models
    ]


def depth_points(finished: list[tuple[str, Config, dict[str, Any]]]) -> list[DepthPoint]:
    """Group a sweep's finished runs by model and depth, shallowest first, over the same seeds."""
    seeds_of: dict[tuple[str, int], set[int]] = {}
    for model, config, _ in finished:
        seeds_of.setdefault((model, config.layers), set()).add(config.seed)
    seeds = comparable_seeds(seeds_of.values())
    points: dict[tuple[str, int], DepthPoint] = {}
    for model, config, summary in finished:
        if config.seed in seeds:
            point = points.setdefault((model, config.layers), DepthPoint(model, config, []))
            point.summaries.append(summary)
    return sorted(points.values(), key=lambda point: point.config.layers)


def point_at(points: Sequence[DepthPoint], model: str, layers: int) -> DepthPoint | None:
    return next((x for x in points if (x.model, x.config.layers) == (model, layers)), None)


def verdict_on(point: DepthPoint, points: Sequence[DepthPoint]) -> Verdict | None:
    """Judge a point by its control, or return None if the control is not trained yet.

    The control is the plain network of the same depth without links.
    """
    if point.fits:
        return Verdict.LEARNS
    if (control := point_at(points, CONTROL, point.config.layers)) is None:
        return None
    if not control.fits:
        return Verdict.FAILURE
    is_collapsed = has_collapsed(point.mean("spread"), point.mean("first_spread"))
    return Verdict.OVERSMOOTHING if is_collapsed else Verdict.HARDER
