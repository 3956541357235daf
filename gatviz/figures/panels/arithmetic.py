"""A node's sums as aligned columns, one edge's formula, and a small network's matrices."""

from functools import lru_cache

import numpy as np

from gatviz.analysis.arithmetic import arithmetic, parameter, score_terms
from gatviz.analysis.neighbours import Subject
from gatviz.data.scaling import network_input
from gatviz.figures.panels.html import MAX_ROWS, Panel, node_tag, render
from gatviz.figures.panels.node import edge_rows
from gatviz.runs.run import Run

SLOPE = 0.2  # of LeakyReLU
FULL_UP_TO = 12  # nodes, and rows and columns of W


def sums_table(subject: Subject, source: int | None) -> Panel:
    run, node, layer, _ = subject
    sums = arithmetic(run, node, layer, subject.one_head)
    rows = [
        row | {"z": z, "message": message, "chosen": sender == source}
        for row, sender, z, message in zip(
            edge_rows(subject), sums.heard.source, sums.z, sums.messages, strict=False
        )
    ]
    rest = {"count": len(sums.z[MAX_ROWS:]), "message": sums.messages[MAX_ROWS:].sum(axis=0)}
    scale = _scale(run, layer)
    html = render(
        "sums", rows=rows, rest=rest, steps=sums.steps, scale=scale, node=run.graph.ids[node]
    )
    if layer < len(run.trace.layers):
        joins = "joins the other heads' and " * (run.trace.layers[layer - 1].heads > 1)
        end = f"The result {joins}goes to layer {layer + 1}."
    elif run.recipe.dense_ends:
        end = "A dense layer and a softmax turn all heads' results into the class probabilities."
    else:
        end = "The last row's softmax gives the class probabilities."
    if not rows:
        return Panel(html, f"No edge leads here, so the sum is zero. {end}")
    return Panel(
        html, f"Each message is weight × z. Colours run from −{scale:g} to {scale:g}. {end}"
    )


def formula(subject: Subject, source: int) -> Panel:
    run, node, layer, _ = subject
    sums = arithmetic(run, node, layer, subject.one_head)
    (row,) = (sums.heard.source == source).nonzero()[0]
    terms = score_terms(run, node, source, layer, subject.one_head)
    both = terms["z_target"] + terms["z_source"]
    html = render(
        "formula",
        source=node_tag(run.graph, source),
        target=node_tag(run.graph, node),
        config=run.recipe,
        terms=terms,
        rectified=np.maximum(both, SLOPE * both),
        score=sums.heard.scores[row],
        exp=np.exp(float(sums.heard.scores[row]) - sums.shift),
        weight=sums.heard.weights[row],
        kept=sums.heard.kept[row],
        message=sums.messages[row],
        sums=sums,
        among="kept" if run.recipe.renormalize and not sums.heard.kept.all() else "all",
        scale=_scale(run, layer),
    )
    return Panel(html)


def matrices(subject: Subject) -> Panel | None:
    """W, a, the inputs and z in full, where they are small enough to check by hand."""
    run, _, layer, _ = subject
    graph, trace, head = run.graph, run.trace.layers[layer - 1], subject.one_head - 1
    x = run.trace.entry if layer == 1 else run.trace.layers[layer - 2].hidden
    if max(*(graph.features if x is None else x).shape, trace.z.shape[2]) > FULL_UP_TO:
        return None
    if x is None:
        x = network_input(graph.features, run.recipe.normalize_features)
    columns = {"x": x if isinstance(x, np.ndarray) else x.toarray(), "z = x W": trace.z[:, head]}
    if trace.z_target is not None:
        columns["z′ = x W′"] = trace.z_target[:, head]
    names = {
        "w": "W",
        "w_target": "W′",
        "a": "a",
        "a_target": "a, target half",
        "a_source": "a, source half",
    }
    weights = {}
    for name, label in names.items():
        if (array := parameter(run, layer, name)) is not None:
            weights[label] = array.reshape(-1, *trace.z.shape[1:])[:, head]
    nodes = [node_tag(graph, node) for node in range(graph.num_nodes)]
    html = render(
        "matrices", weights=weights, nodes=nodes, columns=columns, scale=_scale(run, layer)
    )
    return Panel(html, "All that this head works with: every number above follows from these.")


@lru_cache(maxsize=16)
def _scale(run: Run, layer: int) -> float:
    """One colour scale for the whole layer, whichever node and head are chosen."""
    sample = run.trace.layers[layer - 1].z[:: 1 + run.graph.num_nodes // 2000]
    return float(f"{np.quantile(abs(sample), 0.99):.1g}") or 1.0
