"""About attention and top-K."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from gatviz.analysis.measures import cross_class_share, mean_entropy
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.top_k import KEffect
from gatviz.analysis.weights import MEAN, Head, head_view
from gatviz.data.graph import UNLABELLED
from gatviz.figures.sentences.words import count, percent
from gatviz.runs.run import Run

VERDICTS = {0.97: "close to uniform", 0.85: "mildly selective", -math.inf: "selective"}  # entropy


@lru_cache(maxsize=64)
def describe_attention(run: Run, layer: int, head: Head) -> str:
    by_head = mean_entropy(run, layer)
    entropy = by_head.mean() if head == MEAN else by_head[head - 1]
    if math.isnan(entropy):
        return "No node has two edges to choose between."
    verdict = next(words for least, words in VERDICTS.items() if round(entropy, 2) >= least)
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
    text = f"It listens most to {best}, at {heard.weights[0] * edges:.1f} times uniform."
    return text if heard.kept.all() else f"{_keeps(subject.run, heard.kept)} {text}"


def _keeps(run: Run, kept: np.ndarray) -> str:
    """Heads choose apart, so their mean can have more than K edges."""
    if (k := run.trace.top_k) is not None and kept.sum() > k:
        return f"Each head keeps {k} of the {len(kept)} edges; between them they keep {kept.sum()}."
    return f"It keeps {kept.sum()} of {len(kept)} edges."


def describe_dropped(subject: Subject) -> str:
    run, node, heard = subject.run, subject.node, subject.heard
    dropped = heard.source[~heard.kept]
    if len(dropped) == 0 and len(heard.rows) <= (run.trace.top_k or math.inf):
        return f"It has {count(len(heard.rows), 'edge')} and loses none."
    text = _keeps(run, heard.kept)
    labels, own = run.graph.labels[dropped], run.graph.labels[node]
    if len(dropped) and own != UNLABELLED:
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


def describe_every_k(run: Run, afterwards: Mapping[int | None, KEffect]) -> str:
    own, best = run.trace.top_k, max(afterwards, key=lambda k: afterwards[k].val_accuracy)
    return (
        f"The lines apply each K afterwards to this one network, trained with K={own or 'all'}; "
        f"a diamond is a network trained with that K. Afterwards, K={best or 'all'} does best "
        f"({percent(afterwards[best].val_accuracy)}), and K=1 gives "
        f"{percent(afterwards.get(1, afterwards[None]).val_accuracy)}."
    )


def describe_epoch(run: Run, epoch: int) -> str:
    if epoch == 0:
        return "Before training, attention comes from random weights."
    return (
        f"After epoch {epoch}, validation accuracy is "
        f"{percent(run.history['val_accuracy'][epoch - 1])}. Epoch {run.best_epoch} is the one "
        "kept."
    )
