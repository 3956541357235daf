"""The edges that count most for a node, beside what cutting each really does."""

from collections.abc import Sequence

import numpy as np

from gatviz.analysis.influence import Influence
from gatviz.analysis.weights import MEAN, head_view, rows_repaired
from gatviz.figures.panels.html import Panel, class_tag, node_tag, render
from gatviz.figures.sentences.words import count
from gatviz.runs.run import Run


def influence_table(
    run: Run, node: int, influence: Influence, rows: Sequence[int], effects: Sequence[float] | None
) -> Panel:
    graph, edges = run.graph, run.trace.edges
    listed = [
        {
            "source": node_tag(graph, edges.source[row]),
            "target": node_tag(graph, edges.target[row]),
            "influence": influence.edges[row],
            "effect": 100 * effects[n] if effects else None,
        }
        for n, row in enumerate(rows)
    ]
    predicted = class_tag(graph, run.trace.predicted[node])
    html = render("influence", rows=listed, predicted=predicted, total=len(run.trace.layers))
    limit = "Attention tells who is heard, not what they say or whether the answer hangs on it."
    if not rows:
        return Panel(html, f"No edge reaches this {graph.noun}. {limit}")
    if effects is None:
        return Panel(html, f"{limit} Measuring a cut needs gatviz's own network.")
    rank = int(np.argmax(np.abs(effects))) + 1
    which = "the most influential edge" if rank == 1 else f"edge number {rank}, not the first,"
    return Panel(html, f"{limit} Of these, cutting {which} moves the answer most.")


def describe_influence(run: Run) -> str:
    layers = len(run.trace.layers)
    text = (
        f"Influence follows the head-averaged weights through {count(layers, 'layer')}, so it "
        f"sums to {layers}."
    )
    weights = (head_view(run, layer + 1, MEAN).weights for layer in range(layers))
    if any(rows_repaired(run.trace.edges, each) for each in weights):
        text += (
            " Weights that do not sum to 1 were rescaled; a node that hears nothing hears itself."
        )
    return text
