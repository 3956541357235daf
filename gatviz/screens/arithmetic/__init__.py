"""One node's sums as aligned columns, one edge's formula, and a small network's matrices."""

import numpy as np

from gatviz.analysis.arithmetic import Arithmetic, arithmetic, parameter, score_terms
from gatviz.analysis.explanation import NEGATIVE_SLOPE
from gatviz.analysis.neighbours import Subject
from gatviz.config import COSINE_SCALE, has_scores
from gatviz.data.derived import derived
from gatviz.draw.blocks import Block, Column, Panel, Row, Section, Sentence
from gatviz.draw.html import DOZEN, MAX_ROWS, Templates, node_tag
from gatviz.draw.panels import node_card
from gatviz.draw.words import fixed, quote
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code
from gatviz.screens.context import Context
from gatviz.screens.screen import OWN_NETWORK, Screen, Sheet

FULL_UP_TO = 12  # nodes, and rows and columns of W
PARAMETERS = {
    "w": "W",
    "w_target": "W′",
    "a": "a",
    "a_target": "a, target half",
    "a_source": "a, source half",
}

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    subject = context.subject(one_head=True)
    run, node, layer, _ = subject
    sums = arithmetic(run, node, layer, subject.one_head)
    chosen, has_edges = context.chosen_edge(sums.incoming.source), len(sums.incoming.rows) > 0

    body: Block = _sums(subject, sums, chosen, MAX_ROWS if context.state.shows_all else DOZEN)
    if has_edges:
        body = Row([body, _formula(subject, sums, chosen)], (0.6, 0.4))
    return Sheet(
        _answer(subject, sums, chosen) if has_edges else "No edge leads here, so the sum is zero.",
        Column([node_card(run, node), body]),
        [context.layer_choice(), context.head_choice(subject.head, with_mean=False)],
        _matrices(subject),
        subject=subject,
        python=attention_code(subject),
    )


def _answer(subject: Subject, sums: Arithmetic, row: int) -> str:
    heard, graph = sums.incoming, subject.run.graph
    source, weight = heard.source[row], fixed(heard.weights[row])
    edge = "Its own loop" if source == subject.node else f"The edge from {quote(graph, source)}"
    if not has_scores(subject.run.recipe):
        return f"{edge} weighs {weight}, which follows from the two degrees alone."
    if not heard.kept[row]:
        return (
            f"{edge} scores {fixed(heard.scores[row])}, too little for the top K, so it weighs 0."
        )
    return f"{edge} scores {fixed(heard.scores[row])}, which the softmax turns into {weight}."


def _sums(subject: Subject, sums: Arithmetic, chosen: int, most: int) -> Panel:
    run, node, layer, _ = subject
    heard, scale = sums.incoming, _scale(run, layer)
    is_shown = np.arange(len(heard.rows)) < most
    is_shown[chosen : chosen + 1] = True
    rows = [
        node_tag(run.graph, heard.source[n], node)
        | {"score": heard.scores[n], "weight": heard.weights[n], "kept": heard.kept[n]}
        | {"z": sums.z[n], "message": sums.messages[n], "chosen": n == chosen}
        | {"added": run.trace.edges.added[heard.rows[n]]}
        for n in np.flatnonzero(is_shown)
    ]
    html = templates.render(
        "sums",
        rows=rows,
        has_scores=has_scores(run.recipe),
        rest=np.count_nonzero(~is_shown),
        rest_weight=heard.weights[~is_shown].sum(),
        rest_message=sums.messages[~is_shown].sum(axis=0),
        total=heard.weights.sum(),
        steps=sums.steps,
        scale=scale,
    )
    colours = f"Colours run from −{scale:g} (teal) to {scale:g} (violet)."
    return Panel(html, f"{_destination(run, layer)} {colours}")


def _destination(run: Run, layer: int) -> str:
    if layer == len(run.trace.layers):
        if run.recipe.dense_ends:
            return "A dense layer and a softmax turn all heads' results into class probabilities."
        return "The last row's softmax gives the class probabilities."
    if run.trace.layers[layer - 1].heads == 1:
        return f"The result goes to layer {layer + 1}."
    return f"The result joins the other heads' and goes to layer {layer + 1}."


def _formula(subject: Subject, sums: Arithmetic, row: int) -> Panel:
    (run, node, layer, _), heard = subject, sums.incoming
    terms = score_terms(run, node, heard.source[row], layer, subject.one_head)
    both = terms["z_target"] + terms["z_source"]
    html = templates.render(
        "formula",
        source=node_tag(run.graph, heard.source[row]),
        config=run.recipe,
        terms=terms,
        rectified=np.maximum(both, NEGATIVE_SLOPE * both),
        cosine_scale=COSINE_SCALE,
        score=heard.scores[row],
        exp=np.exp(float(heard.scores[row]) - sums.shift),
        weight=heard.weights[row],
        kept=heard.kept[row],
        message=sums.messages[row],
        sums=sums,
        among="kept" if run.recipe.renormalize and not heard.kept.all() else "all",
        scale=_scale(run, layer),
    )
    return Panel(html)


def _matrices(subject: Subject) -> list[Section]:
    """W, a, the inputs and z in full, where they are small enough to check by hand."""
    run, _, layer, _ = subject
    graph, trace, head = run.graph, run.trace.layers[layer - 1], subject.one_head - 1
    x = run.trace.entry if layer == 1 else run.trace.layers[layer - 2].hidden
    if max(*(graph.features if x is None else x).shape, trace.z.shape[2]) > FULL_UP_TO:
        return []
    if x is None:
        x = run.network_input
    columns = {"x": x if isinstance(x, np.ndarray) else x.toarray(), "z = x W": trace.z[:, head]}
    if trace.z_target is not None:
        columns["z′ = x W′"] = trace.z_target[:, head]
    weights = {
        label: array.reshape(-1, *trace.z.shape[1:])[:, head]
        for name, label in PARAMETERS.items()
        if (array := parameter(run, layer, name)) is not None
    }
    nodes = [node_tag(graph, node) for node in range(graph.num_nodes)]
    html = templates.render(
        "matrices", weights=weights, nodes=nodes, columns=columns, scale=_scale(run, layer)
    )
    answer = Sentence("Every number above follows from these.")
    return [Section("matrices", "What does this head work with?", answer, Panel(html, grows=False))]


@derived
def _scale(run: Run, layer: int) -> float:
    """One colour scale for the whole layer, whichever node and head are chosen."""
    sample = run.trace.layers[layer - 1].z[:: 1 + run.graph.num_nodes // 2000]
    return float(f"{np.quantile(abs(sample), 0.99):.1g}") or 1.0


SCREEN = Screen(
    view="arithmetic",
    title="Arithmetic",
    question="Where does a weight come from?",
    draw=draw,
    needs=(OWN_NETWORK,),
    is_live=True,
)
