"""Static and dynamic attention: how two target nodes rank the sources that they share."""

import numpy as np

from gatviz.analysis.comparison import matching_layer
from gatviz.analysis.ranking import differing_pairs, partner, sampled_pairs, shared_scores
from gatviz.draw.blocks import Block, Button, Controls, Offer, Panel, Row, Stack
from gatviz.draw.html import Templates, change, node_tag
from gatviz.draw.words import count
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens.context import Context, head_choice
from gatviz.screens.models.lineup import lineup

REASONS = {
    "GAT": "Static attention: the target node only adds a constant to every score, before an "
    "increasing function. So all targets rank their sources in the same order.",
    "GATv2": "Dynamic attention: source and target are added before the nonlinearity, so each "
    "target node can have its own order.",
}
PAIRS_OFFERED = 20

templates = Templates(__file__)


def ranking_section(context: Context) -> tuple[str, Block]:
    requests = lineup(context.state)
    runs = context.runs_for([requests[name] for name in REASONS], "Train GAT and GATv2")
    if isinstance(runs, Offer):
        return "Under GATv2 they can. Under GAT they cannot, whatever it learns.", runs
    edges, node = runs[0].trace.edges, context.nodes[0]
    if not sampled_pairs(edges):
        raise InputError("No two nodes share two sources, so there are no rankings to compare.")
    layer = matching_layer(context.layer, context.trained, runs[0])
    heads = min(run.trace.layers[layer - 1].heads for run in runs)
    head = min(context.state.head, heads) if isinstance(context.state.head, int) else 1
    static, dynamic = (differing_pairs(run, layer, head) for run in runs)
    answer = (
        f"In layer {layer}, head {head}, the orders differ for {len(static)} of "
        f"{count(len(sampled_pairs(edges)), 'sampled pair')} of target nodes under GAT, and "
        f"for {len(dynamic)} under GATv2."
    )
    if context.state.nodes and (other := partner(edges, node)) is not None:
        pair = node, other
    else:
        pair = (dynamic or sampled_pairs(edges))[0]
    changes = [change(node=context.graph.ids[one], source="") for one, _ in dynamic[:PAIRS_OFFERED]]
    controls = [
        head_choice(heads, head, with_mean=False),
        Button("Another pair whose orders differ", changes),
    ]
    diagrams = [
        _diagram(name, run, pair, layer, head) for name, run in zip(REASONS, runs, strict=True)
    ]
    return answer, Stack([Row(diagrams), Controls(controls)])


def _diagram(name: str, run: Run, pair: tuple[int, int], layer: int, head: int) -> Panel:
    """Draw the two rankings side by side, joined by lines that cross where the orders differ."""
    sources, scores = shared_scores(run, pair, layer, head)
    ranks = np.argsort(-scores, axis=1, kind="stable").argsort(axis=1)
    lines = [
        node_tag(run.graph, source) | {"scores": scores[:, n], "ranks": ranks[:, n].tolist()}
        for n, source in enumerate(sources)
    ]
    targets = [node_tag(run.graph, node) for node in pair]
    html = templates.render("ranking", title=name, targets=targets, lines=lines)
    return Panel(html, REASONS[name], grows=False)
