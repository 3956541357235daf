"""Write the tables of docs/results.md, and the results that ship. An interrupted call resumes.

python -m benchmarks.results [--all] [--workers N]
"""

import os
import re
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.setup import machine, use_local_data
from benchmarks.trials import ATTENTION, DIFFUSION_STEPS, OVERFITTING, STOCK_GAT, Trials, load
from gatviz import __version__
from gatviz.analysis import depth, studies
from gatviz.analysis.studies import (
    WITH_ROOT,
    Interval,
    interval,
    is_within_spread,
    paired_difference,
    repeats,
)
from gatviz.config import Config
from gatviz.data.entries import CATALOGUE
from gatviz.presets import Choices, Presets, preset
from gatviz.screens.training.examples import BARE
from gatviz.store.shipped import write_shipped

PAGE = Path(__file__).parents[1] / "docs" / "results.md"

SEEDS, SOME_SEEDS, FEW_SEEDS = studies.HEADLINE_SEEDS, 5, studies.USUAL_SEEDS
GRAPHS = ("cora", "citeseer", "pubmed", "wisconsin")
CLEAN_AND_NOISY = (0, 1)
NOISES = (0, 0.5, 1, 1.5, 2)
UNTRAINED_LAYERS = 64
ON_CORA = Presets()
RIVALS = {"GAT": "gat", "C-GAT": "cgat", "Cosine": "cosine"}
PAIRS = (
    ("C-GAT", "GAT"),
    ("Cosine", "GAT"),
    ("Cosine", "C-GAT"),
    (WITH_ROOT, "GAT"),
    (WITH_ROOT, "C-GAT"),
)
ROOT_RECIPE = Choices("gat", {"root_weight": True, "weight_decay": 2e-3})  # by `tune root`
VERDICTS = {
    depth.Verdict.LEARNS: "",
    depth.Verdict.OVERSMOOTHING: " **oversmoothing**",
    depth.Verdict.HARDER: " *harder to fit*",
    depth.Verdict.FAILURE: " *fails to train*",
    None: "",
}
PUBMED_RECIPE: dict[str, Any] = {"output_heads": 8, "lr": 0.01, "weight_decay": 1e-3}
PUBLISHED = {"cora-planetoid": "83.0", "citeseer": "72.5", "pubmed": "79.0"}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="write the further tables too")
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="runs at a time")
    options = parser.parse_args(arguments)
    if options.workers < 1:
        parser.error("--workers must be at least 1")

    use_local_data()
    tables = [ladder, clean_depth, noisy_depth, untrained, models, leads, root_weight, diffusion]
    tables.append(overfitting)
    if options.all:
        tables += [added_links, variants, recipes]
    with closing(Trials(options.workers)) as trials:
        ship(trials)
        for make in tables:
            write_section(make(trials))
    write_section(f"## Hardware\n\n{method()}")


def method() -> str:
    return (
        f"Made by `python -m benchmarks.results` with gatviz {__version__} and PyG "
        f"{version('torch-geometric')}, on the CPU ({machine()})."
    )


def ship(trials: Trials) -> None:
    """The app's default Ablation and depth sweep on Cora, and the comparison on every graph."""
    ladders = [
        studies.ablation_models(ON_CORA, preset("cgat", noise=noise)) for noise in CLEAN_AND_NOISY
    ]
    configs = [
        each for rungs in ladders for rung in rungs.values() for each in repeats(rung, SEEDS)
    ]
    configs += [config for noise in CLEAN_AND_NOISY for _, config in depth_sweep(noise)]
    summaries = dict(zip(configs, trials.results("cora", configs), strict=True))
    compared = [comparison(trials, data, noise) for data in GRAPHS for noise in CLEAN_AND_NOISY]
    write_shipped(load("cora"), summaries, compared, method())


def comparison(trials: Trials, data: str, noise: float) -> dict[str, Any]:
    scores = accuracy_by_model(trials, data, noise)
    return {
        "data": data,
        "title": CATALOGUE[data].title,
        "noise": noise,
        "seeds": SEEDS,
        "accuracy": {name: float(values.mean()) for name, values in scores.items()},
        "differences": [
            {
                "model": one,
                "against": other,
                "is_within_spread": is_within_spread(scores[one], scores[other]),
                **paired_difference(scores[one], scores[other])._asdict(),
            }
            for one, other in PAIRS
        ],
    }


def accuracy_by_model(trials: Trials, data: str, noise: float) -> dict[str, np.ndarray]:
    """Each model's test accuracy under each seed."""
    mlp = trials.test_accuracy(data, repeats(preset("mlp"), SEEDS))  # no noise reaches it
    configs = {model: preset(name, noise=noise) for model, name in RIVALS.items()}
    configs[WITH_ROOT] = preset("gat", noise=noise, root_weight=True)
    return {"MLP": mlp} | {
        model: trials.test_accuracy(data, repeats(config, SEEDS))
        for model, config in configs.items()
    }


def accuracy_by_case(trials: Trials) -> dict[str, dict[str, np.ndarray]]:
    return {case: accuracy_by_model(trials, *parts) for case, parts in cases().items()}


def cases() -> dict[str, tuple[str, float]]:
    """Each graph, clean and noisy, by name."""
    return {
        f"{CATALOGUE[data].title}, {noise_name(noise)}": (data, noise)
        for noise in CLEAN_AND_NOISY
        for data in GRAPHS
    }


def models(trials: Trials) -> str:
    by_case = accuracy_by_case(trials)
    rows = [(case, *map(percent, scores.values())) for case, scores in by_case.items()]
    note = f"{SEEDS} seeds. The MLP is the preset `mlp`: GAT without links."
    return table("Accuracy by graph", note, ("", "MLP", *RIVALS, WITH_ROOT), rows)


def leads(trials: Trials) -> str:
    rows = [
        (case, *(lead(scores[one], scores[other]) for one, other in PAIRS))
        for case, scores in accuracy_by_case(trials).items()
    ]
    return table("Who leads", f"{SEEDS} seeds, paired.", ("", *map(" − ".join, PAIRS)), rows)


def root_weight(trials: Trials) -> str:
    rows = []
    for case, (data, noise) in cases().items():
        configs = [preset(name, noise=noise, root_weight=True) for name in RIVALS.values()]
        scores = [trials.test_accuracy(data, repeats(config, SEEDS)) for config in configs]
        chosen = preset(ROOT_RECIPE.preset, noise=noise, **ROOT_RECIPE.settings)
        recipe = trials.test_accuracy(data, repeats(chosen, SEEDS))
        without = accuracy_by_model(trials, data, noise)
        bar = max(("MLP", "GAT"), key=lambda name: without[name].mean())
        rows.append(
            (case, *map(percent, [*scores, recipe]), f"{lead(recipe, without[bar])} ({bar})")
        )
    note = (
        f"{SEEDS} seeds, every model with a root weight. The tuned GAT's lead is over "
        "the better of the MLP and GAT without one."
    )
    return table("With a root weight", note, ("", *RIVALS, "Tuned GAT", "Its lead"), rows)


def ladder(trials: Trials) -> str:
    def row(name: str) -> list[str]:
        cells = [name]
        for noise in CLEAN_AND_NOISY:
            rungs = studies.ablation_models(ON_CORA, preset("cgat", noise=noise))
            own, gat = (
                trials.test_accuracy("cora", repeats(rungs[each], SEEDS)) for each in (name, "GAT")
            )
            cells += [percent(own), "" if name == "GAT" else lead(own, gat)]
        return cells

    rows = [row(name) for name in studies.ablation_models(ON_CORA, preset("cgat"))]
    note = (
        f'{SEEDS} seeds. Each "only" row adds one part of C-GAT to GATv2 without attention dropout.'
    )
    return table("Ablation on Cora", note, ("", "Clean", "− GAT", "noise=1", "− GAT"), rows)


def depth_sweep(noise: float) -> list[tuple[str, Config]]:
    """With false links, only the leading models ship."""
    models = depth.LEADING if noise else depth.MODELS
    return depth.depth_sweep(ON_CORA, preset("cgat"), noise, FEW_SEEDS, models)


def clean_depth(trials: Trials) -> str:
    note = (
        f"{FEW_SEEDS} seeds, on one split. Here ± is the standard deviation, as in the app. In "
        "brackets are the best training accuracy, and the spread of the first and the last "
        "hidden layer. A cell names its [verdict](method.md#the-verdict-on-a-depth) unless the "
        "network still learns."
    )
    return depth_table(trials, "Depth on clean Cora", note, noise=0)


def noisy_depth(trials: Trials) -> str:
    note = "The same at noise=1. No false link reaches the network without links."
    return depth_table(trials, "Depth with false links", note, noise=1)


def depth_table(trials: Trials, title: str, note: str, noise: float) -> str:
    runs = depth_sweep(noise)
    summaries = trials.results("cora", [config for _, config in runs])
    points = depth.depth_points([(*run, x) for run, x in zip(runs, summaries, strict=True)])
    rows = [
        (model, *(depth_cell(point, points) for point in points if point.model == model))
        for model in dict.fromkeys(model for model, _ in runs)
    ]
    return table(title, note, ("Layers", *depth.depths_for(noise)), rows)


def depth_cell(point: depth.DepthPoint, points: Sequence[depth.DepthPoint]) -> str:
    test = f"{100 * point.mean('test_accuracy'):.1f} ± {100 * point.deviation('test_accuracy'):.1f}"
    brackets = f"{100 * point.mean('best_train_accuracy'):.1f}"
    if point.config.layers > 2:  # with fewer, the first hidden layer is also the last
        brackets += f"; {point.mean('first_spread'):.2f} → {point.mean('spread'):.2f}"
    return f"{test} ({brackets}){VERDICTS[depth.verdict_on(point, points)]}"


def untrained(trials: Trials) -> str:
    def row(model: str) -> list[str]:
        cells = [model]
        for init in ("orthogonal", "glorot"):
            settings = {"layers": UNTRAINED_LAYERS, "epochs": 0, "init": init}
            config = depth.depth_models(ON_CORA, preset("cgat"), **settings)[model]
            first, last, rank = (
                trials.values("cora", seeded(config, FEW_SEEDS), measure).mean()
                for measure in ("first_spread", "spread", "effective_rank")
            )
            cells += [f"{first:.2f} → {last:.2f}", f"{rank:.1f}"]
        return cells

    note = (
        f"Means of {FEW_SEEDS} seeds, at {UNTRAINED_LAYERS} layers on clean Cora: the spread of "
        "the first and the last hidden layer, and the last one's effective rank out of 64."
    )
    header = "", "Orthogonal: spread", "Rank", "Glorot: spread", "Rank"
    return table("Untrained networks", note, header, map(row, depth.MODELS))


def diffusion(trials: Trials) -> str:
    rows = []
    for model, name in RIVALS.items():
        configs = repeats(preset(name), SEEDS)
        steps = (trials.values("cora", configs, f"step {n}", ATTENTION) for n in DIFFUSION_STEPS)
        rows.append((model, *map(percent, steps)))
    note = (
        f"{SEEDS} seeds. Accuracy after repeating the last layer's attention. Steps are not layers."
    )
    return table("Diffusion on clean Cora", note, ("Steps", *DIFFUSION_STEPS), rows)


def overfitting(trials: Trials) -> str:
    def row(name: str, config: Config, prefix: str = "") -> list[str]:
        configs = repeats(config, FEW_SEEDS)
        shares = (trials.values("cora", configs, prefix + x, OVERFITTING) for x in ("train", "val"))
        return [name, *map(percent, shares)]

    cases = {"GAT": "gat", "GATv2": "gatv2", "C-GAT": "cgat"}
    rows = [row("Uniform weights", preset("gat", noise=1), "uniform ")]
    for model, name in cases.items():
        rows.append(row(model, preset(name, noise=1)))
        rows.append(row(f"{model}, bare", preset(name, noise=1, **BARE)))
    note = (
        f"{FEW_SEEDS} seeds, on Cora at noise=1. The figures are the per cent of the last layer's "
        "attention that goes to another class, after the last epoch. A bare run has "
        f"{BARE['epochs']} epochs, and no dropout or weight decay."
    )
    return table("Does attention overfit?", note, ("", "Training nodes", "Validation nodes"), rows)


def added_links(trials: Trials) -> str:
    rows = []
    for noise in NOISES:
        runs = [repeats(preset(name, noise=noise), SOME_SEEDS) for name in ("gat", "cgat")]
        gat, cgat = (trials.test_accuracy("cora", configs) for configs in runs)
        shares = [trials.values("cora", runs[0], "uniform share", ATTENTION)]
        shares += [trials.values("cora", configs, "share", ATTENTION) for configs in runs]
        cells = (f"{share.mean():.2f}" for share in shares)
        rows.append((noise, percent(gat), percent(cgat), lead(cgat, gat), *cells))
    note = (
        f"{SOME_SEEDS} seeds. The shares are the last layer's cross-class share of attention into "
        "test nodes."
    )
    names = ("Uniform share", "GAT's share", "C-GAT's share")
    header = ("noise", "GAT", "C-GAT", "C-GAT − GAT", *names)
    return table("Added links on Cora", note, header, rows)


def variants(trials: Trials) -> str:
    changes: dict[str, dict[str, Any]] = {
        "Importance sampling": {"negatives": "importance"},
        "Confident labels 0.9 (our extension)": {"confident_labels": 0.9},
    }
    rows = []
    for name, change in changes.items():
        runs = (repeats(preset("cgat", noise=n, **change), SOME_SEEDS) for n in CLEAN_AND_NOISY)
        rows.append((name, *(percent(trials.test_accuracy("cora", each)) for each in runs)))
    original = trials.test_accuracy("cora", repeats(preset("cgat-original"), SOME_SEEDS))
    rows.append(("`cgat-original`", percent(original)))
    note = f"{SOME_SEEDS} seeds, the same as in the table of added links."
    return table("Variants of C-GAT on Cora", note, ("", "Clean", "noise=1"), rows)


def recipes(trials: Trials) -> str:
    rows = []
    for data, published in PUBLISHED.items():
        if data == "pubmed":
            configs = repeats(preset("gat-paper", **PUBMED_RECIPE), FEW_SEEDS)
        else:
            configs = repeats(preset("gat-paper"), SOME_SEEDS)
        ours = percent(trials.test_accuracy(data, configs))
        stock = percent(trials.test_accuracy(data, configs, STOCK_GAT))
        rows.append(
            (f"`gat-paper` on {CATALOGUE[data].title}", len(configs), ours, stock, published)
        )
    keras = trials.test_accuracy("cora", repeats(preset("keras-tutorial"), FEW_SEEDS))
    rows.append(("`keras-tutorial` on Cora", FEW_SEEDS, percent(keras), "", "76.5"))
    note = (
        "PyG is `GATConv` under the same recipe and stopping rule. PubMed takes the paper's 8 "
        "output heads, rate 0.01 and decay 0.001."
    )
    return table("Published recipes", note, ("", "Seeds", "gatviz", "PyG", "Published"), rows)


def seeded(config: Config, count: int) -> list[Config]:
    """On one split, as in the app's depth sweep."""
    return [replace(config, seed=seed) for seed in range(count)]


def noise_name(noise: float) -> str:
    return f"noise={noise}" if noise else "clean"


def percent(values: np.ndarray) -> str:
    return spelled(interval(values))


def lead(values: np.ndarray, others: np.ndarray) -> str:
    """Bold only where the seeds cannot explain it."""
    text = spelled(paired_difference(values, others), sign="+")
    return text if is_within_spread(values, others) else f"**{text}**"


def spelled(figure: Interval, sign: str = "") -> str:
    mean = f"{100 * figure.mean:{sign}z.1f}".replace("-", "−")
    return f"{mean} ± {100 * (figure.high - figure.mean):.1f}"


def table(title: str, note: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    padded = ([*row, *[""] * (len(header) - len(row))] for row in rows)
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (header, *padded)]
    lines.insert(1, "|---" * len(header) + "|")
    return f"### {title}\n\n{note}\n\n" + "\n".join(lines)


def write_section(text: str) -> None:
    """Put `text` in the place of the page's section with the same heading, and keep the rest."""
    print(text, end="\n\n", flush=True)
    sections = re.split(r"\n+(?=#+ )", PAGE.read_text(encoding="utf-8").strip())
    headings = [section.partition("\n")[0] for section in sections]
    sections[headings.index(text.partition("\n")[0])] = text
    PAGE.write_text("\n\n".join(sections) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
