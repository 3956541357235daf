"""Every layer and head at a glance. A click on a cell picks that layer and head."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from gatviz.analysis.measures import cross_class_share, mean_entropy
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import MEAN, Head, head_view, uniform_weights
from gatviz.figures.panels.html import Panel, node_tag, render
from gatviz.runs.run import Run

MAX_BARS = 14


def head_grid(subject: Subject) -> Panel:
    run, node = subject.run, subject.node
    edges = run.trace.edges
    degree = int(edges.in_degree[node])
    if degree == 0:
        return Panel("", f"No edge leads into this {run.graph.noun}, in any layer or head.")
    weights = np.hstack([layer.weights[edges.into(node)] for layer in run.trace.layers])
    rows = edges.offsets[node] + np.argsort(-weights.mean(axis=1), kind="stable")[:MAX_BARS]
    rows = rows[np.argsort(run.graph.labels[edges.source[rows]], kind="stable")]
    top = min(1, 3 / min(degree, run.trace.top_k or degree))  # never fitted to the weights

    def cell(layer: int, head: Head) -> dict[str, Any]:
        return {"heights": (head_view(run, layer, head, rows).weights / top).clip(0, 1)}

    sources = [node_tag(run.graph, source, node) for source in edges.source[rows]]
    html = render("heads", grid=_grid(subject, cell), sources=sources, uniform=1 / degree / top)
    which = "edge" if len(rows) == degree else f"of the {len(rows)} strongest of {degree} edges"
    return Panel(
        html,
        f"A bar for each {which}, from 0 to {top:.2g} in every cell; the line is uniform. "
        f"The largest weight is {weights.max():.2f}, or {weights.max() * degree:.1f} times "
        "uniform.",
    )


def overall_grids(subject: Subject) -> Panel:
    run = subject.run
    uniform = cross_class_share(run, uniform_weights(run.trace.edges)).uniform

    def entropy(layer: int, head: Head) -> dict[str, Any]:
        value = _overall(run)[layer, head][0]
        return {"value": value, "shade": 2 * (1 - value)}

    def share(layer: int, head: Head) -> dict[str, Any]:
        value = _overall(run)[layer, head][1]
        return {"value": value, "shade": 1 - value / uniform if uniform else 0}

    grids = {"entropy": _grid(subject, entropy), "share": _grid(subject, share)}
    return Panel(render("overall", **grids, uniform=uniform))


@lru_cache(maxsize=4)
def _overall(run: Run) -> dict[tuple[int, Head], tuple[float, float]]:
    """By layer and head: relative entropy, and cross-class share."""
    found = {}
    for layer in range(1, len(run.trace.layers) + 1):
        entropy = mean_entropy(run, layer)
        for head in _heads(run, layer):
            share = cross_class_share(run, head_view(run, layer, head).weights).attention
            found[layer, head] = entropy.mean() if head == MEAN else entropy[head - 1], share
    return found


def _heads(run: Run, layer: int) -> list[Head]:
    return [MEAN, *range(1, run.trace.layers[layer - 1].heads + 1)]


def _grid(subject: Subject, cell: Callable[[int, Head], dict[str, Any]]) -> list[list[dict]]:
    return [
        [
            cell(layer, head)
            | {"layer": layer, "head": head, "chosen": (layer, head) == subject[2:]}
            for head in _heads(subject.run, layer)
        ]
        for layer in range(1, len(subject.run.trace.layers) + 1)
    ]
