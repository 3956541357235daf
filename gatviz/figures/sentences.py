"""One plain sentence for each figure, computed from the run. They are text, not Markdown."""

import math
from functools import lru_cache

import numpy as np

from gatviz.analysis.collapse import Collapse
from gatviz.analysis.measures import confusion, cross_class_share, mean_entropy
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import MEAN, Head, head_view
from gatviz.config import model_name
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.pairs import pair_counts
from gatviz.data.splits import TEST, TRAIN, VAL
from gatviz.runs.run import Run

FEW_PAIRS = 50
VERDICTS = {0.97: "close to uniform", 0.85: "mildly selective", -math.inf: "selective"}  # entropy


def percent(share: float, digits: int = 1) -> str:
    return "n/a" if math.isnan(share) else f"{share:.{digits}%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def node_title(graph: Graph, node: int) -> str:
    id_, name = graph.ids[node], graph.name(node)
    return f"{graph.noun.capitalize()} {id_}" + f": {name}" * (name != id_)


def describe_run(run: Run) -> str:
    config = run.config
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
    if run.config.class_weight:
        pairs = int(pair_counts(run.trace.edges, run.labels_in(TRAIN)).sum())
        if pairs < FEW_PAIRS <= run.graph.num_nodes:
            found.append(f"The class loss has next to nothing to work on: {count(pairs, 'pair')}.")
    labels = run.graph.labels[run.split == VAL]
    if len(labels) >= 20 and run.accuracy["val"] <= np.bincount(labels).max() / len(labels):
        found.append("This run does no better than always guessing the commonest class.")
    if run.config.split == "public" and run.graph.public_splits is None:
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


@lru_cache(maxsize=64)
def describe_attention(run: Run, layer: int, head: Head) -> str:
    by_head = mean_entropy(run, layer)
    entropy = by_head.mean() if head == MEAN else by_head[head - 1]
    if math.isnan(entropy):
        return "No node has two edges to choose between."
    verdict = next(words for least, words in VERDICTS.items() if entropy >= least)
    before = " before top-K" * (run.trace.top_k is not None)
    text = f"Attention here is {verdict}: {entropy:.2f} of the maximum entropy{before}."
    share = cross_class_share(run, head_view(run, layer, head).weights)
    if not math.isnan(share.attention):
        text += (
            f" Validation nodes give {share.attention:.0%} of their neighbour weight to another "
            f"class; uniform would give {share.uniform:.0%}."
        )
    return text


def describe_heard(subject: Subject) -> str:
    graph, node, heard = subject.run.graph, subject.node, subject.heard
    edges = len(heard.rows)
    if edges == 0:
        return f"No edge leads into this {graph.noun}, so it hears nothing in this layer."
    best = "itself" if heard.source[0] == node else graph.name(heard.source[0])
    if edges == 1:
        return f"It hears only {best}, so there is no choice to make."
    if np.ptp(heard.weights) < 0.1 / edges:
        return f"It hears its {edges} edges almost equally, at about {1 / edges:.3f} each."
    kept = f"It keeps {heard.kept.sum()} of {edges} edges and" if not heard.kept.all() else "It"
    return f"{kept} listens most to {best}, at {heard.weights[0] * edges:.1f} times uniform."


def describe_dropped(subject: Subject) -> str:
    run, node, heard = subject.run, subject.node, subject.heard
    dropped = heard.source[~heard.kept]
    if len(dropped) == 0:
        return f"It has {count(len(heard.rows), 'edge')} and loses none."
    text = f"It keeps {heard.kept.sum()} of {len(heard.rows)} edges."
    labels, own = run.graph.labels[dropped], run.graph.labels[node]
    if own != UNLABELLED:
        other = ((labels != own) & (labels != UNLABELLED)).sum()
        text += f" Of the {len(dropped)} dropped, {other} came from another class."
    return text


def describe_top_k(trained: Run, run: Run) -> str:
    k, own, degree = run.trace.top_k, trained.trace.top_k, run.trace.edges.in_degree
    recipe = "every edge" if own is None else f"K={own}"
    if k == own:
        text = f"Trained with {recipe}: validation accuracy {percent(run.accuracy['val'])}."
    else:
        text = (
            f"What if it kept {'every edge' if k is None else k}? Applied after training with "
            f"{recipe}, validation accuracy goes from {percent(trained.accuracy['val'])} to "
            f"{percent(run.accuracy['val'])}."
        )
    if k is None or not degree.any():
        return text
    return (
        f"{text} Each head keeps {np.minimum(degree, k).sum() / degree.sum():.0%} of the edges, "
        f"and {(degree > k).mean():.0%} of the {run.graph.noun}s lose any."
    )


def describe_collapse(measures: list[Collapse], width: int) -> str:
    first, last = measures[0], measures[-1]
    if len(measures) == 1:
        return (
            f"The one hidden layer has an effective rank of {first.effective_rank:.1f} out of "
            f"{width}. A trend needs a deeper network."
        )
    return (
        f"From layer 1 to layer {len(measures)}, effective rank goes from "
        f"{first.effective_rank:.1f} to {last.effective_rank:.1f} out of {width}, and the distance "
        f"between neighbours from {first.neighbour_distance:.2f} to {last.neighbour_distance:.2f}."
    )
