"""About a graph, a run, or several runs."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from gatviz.analysis.measures import confusion
from gatviz.config import Config, differences, model_name, nearest_preset, preset, spell
from gatviz.data.graph import Graph
from gatviz.data.pairs import pair_counts
from gatviz.data.splits import TEST, TRAIN, VAL
from gatviz.figures.sentences.words import count
from gatviz.runs.run import Run

FEW_PAIRS = 50


def describe_run(run: Run) -> str:
    if (config := run.config) is None:
        return f"Your own model on {run.graph.title}, {count(len(run.trace.layers), 'layer')}"
    parts = [f"{model_name(config)} on {run.graph.title}", count(config.layers, "layer")]
    parts += [f"K={config.top_k}"] * (config.top_k is not None)
    parts += [f"noise {config.noise:g}"] * (config.noise > 0)
    return ", ".join([*parts, f"seed {config.seed}"])


def describe_graph(graph: Graph) -> str:
    return (
        f"{graph.title}: {count(graph.num_nodes, graph.noun)} in {len(graph.classes)} classes, "
        f"with {count(graph.num_links, 'link')}. Scroll to zoom, drag to pan, click to select."
    )


def describe_training(run: Run) -> str:
    epochs = len(run.history["loss"])
    ending = f"Stopped by hand after {epochs} epochs" if run.stopped else f"Of {epochs} epochs"
    return f"{ending}, epoch {run.best_epoch} did best on the validation nodes and is kept."


@lru_cache(maxsize=8)
def cautions(run: Run) -> tuple[str, ...]:
    """What a reader should know before trusting this run."""
    found = []
    if run.stopped:
        found.append(f"This run was stopped after epoch {len(run.history['loss'])}.")
    if run.config and run.config.class_weight:
        pairs = int(pair_counts(run.trace.edges, run.labels_in(TRAIN)).sum())
        if pairs < FEW_PAIRS <= run.graph.num_nodes:
            found.append(
                f"C-GAT's class loss has only {count(pairs, 'pair')} of edges to learn from. "
                "It needs links between training nodes of different classes."
            )
    labels = run.graph.labels[run.split == VAL]
    if len(run.graph.classes) == 1:
        found.append("There is only one class, so every answer is right.")
    elif len(labels) >= 20 and run.accuracy["val"] <= np.bincount(labels).max() / len(labels):
        found.append("This run does no better than always guessing the commonest class.")
    if run.config and run.config.split == "public" and run.graph.public_splits is None:
        found.append(f"{run.graph.title} has no public split, so the per-class split is used.")
    return tuple(found)


def describe_confusion(run: Run) -> str:
    cells = confusion(run, TEST)
    errors = cells - np.diag(cells.diagonal())
    if not errors.any():
        return f"None of the {count(cells.sum(), 'test node')} is misclassified."
    truth, guess = np.unravel_index(errors.argmax(), errors.shape)
    return (
        f"{errors.sum():,} of {count(cells.sum(), 'test node')} are wrong. The commonest mistake "
        f"({errors.max()}) takes {run.graph.classes[truth]} for {run.graph.classes[guess]}."
    )


@lru_cache(maxsize=1024)
def name_config(config: Config) -> str:
    """Its nearest preset and all that differs, so that no two configs share a name."""
    name = nearest_preset(config)
    changes = (f"{key} {spell(getattr(config, key))}" for key in differences(config, preset(name)))
    return ", ".join([name, *changes])


def describe_wins(first: int, second: int) -> str:
    text = f"Among validation nodes, A alone is right on {first} and B alone on {second}."
    if first + second == 0:
        return text
    # McNemar's rule of thumb: the difference of two fair counts has this standard deviation.
    is_chance = abs(first - second) <= 2 * math.sqrt(first + second)
    return f"{text} That gap {'could well' if is_chance else 'is unlikely to'} be chance."


def describe_ladder(rungs: Mapping[str, float | None]) -> str:
    text = "The three middle rungs each add one part of C-GAT to GATv2 without attention dropout."
    done = {name: x for name, x in rungs.items() if x is not None and not math.isnan(x)}
    if len(done) < len(rungs):
        return text
    best, worst = max(done, key=done.__getitem__), min(done, key=done.__getitem__)
    return (
        f"{text} Best here: {best}, {100 * (done[best] - done[worst]):.1f} points above {worst}. "
        "With one seed, a gap of a point or two can be chance."
    )
