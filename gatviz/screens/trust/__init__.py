"""Each edge's influence by attention, beside what removing it really does."""

import math

import numpy as np

from gatviz.analysis.faithfulness import (
    SAMPLE_EDGES,
    SAMPLE_NODES,
    NodeFaithfulness,
    node_faithfulness,
    removals,
    sample_faithfulness,
)
from gatviz.analysis.influence import influence_on
from gatviz.analysis.weights import MEAN, head_view, rows_repaired
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Chart, Column, Map, Panel, Row, Section, Sentence
from gatviz.draw.graphs import map_of
from gatviz.draw.html import Templates, change, class_tag, node_tag
from gatviz.draw.panels import node_card
from gatviz.draw.words import count, fixed, shorten
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens.code import table_code
from gatviz.screens.context import Context
from gatviz.screens.screen import OWN_NETWORK, Screen, Sheet
from gatviz.screens.trust.seeds import other_seeds_section

EDGES_LISTED = 8
FLOOR = 0.001  # of the logarithmic axes

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    run, node = context.run, context.nodes[0]
    influence = influence_on(run, node).edges
    rows = np.argsort(-influence, kind="stable")[: min(EDGES_LISTED, np.count_nonzero(influence))]
    reach = _reach(run, node, influence)
    try:
        found, falls = _measure(context, rows)
    except InputError as error:
        table = _table(run, node, influence, rows, None)
        return Sheet(
            f"This shows only who is heard, and not what removing an edge does. {error}",
            Row([Column([node_card(run, node), table]), reach]),
            python=_influence_code(run, node),
        )

    table = _table(run, node, influence, rows, falls)
    sections = [
        context.section("sample", f"And for other {run.graph.noun}s?", _sample),
        context.section("seeds", "Would another seed agree?", other_seeds_section),
        Section(
            "reach", "Where does the influence come from?", Sentence(_about_influence(run)), reach
        ),
    ]
    return Sheet(
        _answer(run, found),
        Row([Column([node_card(run, node), table]), _scatter(run, found)], (0.55, 0.45)),
        sections=sections,
        subject=context.subject()._replace(head=MEAN),
        python=table_code(f"gatviz.faithfulness(run, {run.graph.ids[node]!r})"),
    )


def _measure(context: Context, rows: np.ndarray) -> tuple[NodeFaithfulness, np.ndarray]:
    """What removing an edge does: for a sample of those within reach, and for these rows."""
    if not OWN_NETWORK.is_met(context.trained):
        raise InputError(OWN_NETWORK.reason)
    node = context.nodes[0]
    found = context.ask(node_faithfulness, node, SAMPLE_EDGES)
    return found, context.ask(removals, node, tuple(rows.tolist()))


def _influence_code(run: Run, node: int) -> str:
    return table_code(f"gatviz.influence(run, {run.graph.ids[node]!r})")


def _answer(run: Run, found: NodeFaithfulness) -> str:
    if math.isnan(found.correlation):
        return f"With {count(found.total, 'edge')} within reach, there is nothing to rank here."
    edges = count(found.total, "edge")
    if len(found.rows) < found.total:
        edges = f"a random {len(found.rows)} of its {edges}"
    uniform = f"with equal weights it would be {fixed(found.uniform_correlation, 2)}"
    if math.isnan(found.uniform_correlation):
        uniform = "equal weights would give them all the same influence"
    return (
        f"Over {edges} within reach, influence and real effect have a rank correlation of "
        f"{fixed(found.correlation, 2)}; {uniform}."
    )


def _table(
    run: Run, node: int, influence: np.ndarray, rows: np.ndarray, falls: np.ndarray | None
) -> Panel:
    graph, edges = run.graph, run.trace.edges
    listed = [
        {
            "source": node_tag(graph, edges.source[row], node),
            "target": node_tag(graph, edges.target[row], node),
            "influence": influence[row],
            "effect": None if falls is None else -100 * falls[n],
        }
        for n, row in enumerate(rows)
    ]
    html = templates.render(
        "influence", rows=listed, has_effects=falls is not None, top=influence.max(initial=1)
    )
    if falls is None:
        return Panel(html, _about_influence(run))
    name = class_tag(graph, run.trace.predicted[node])["label"]
    return Panel(html, f"“If removed” is the change in the probability of {name}, in points.")


def _scatter(run: Run, found: NodeFaithfulness) -> Chart:
    edges = run.trace.edges

    def name(node: int) -> str:
        return charts.plain(shorten(run.graph.label(node), 40))

    names = [f"{name(edges.source[row])} → {name(edges.target[row])}" for row in found.rows]
    x, y = np.maximum(found.influence, FLOOR), np.maximum(100 * abs(found.removal), FLOOR)
    points = charts.series("edges", x, y, 0, "markers", text=names, hoverinfo="text")
    x_axis = charts.LOGARITHMIC | charts.titled("Influence, by attention")
    y_axis = charts.LOGARITHMIC | charts.titled("Effect of removing it, in points")
    return charts.chart(f"Each edge (0 is drawn at {FLOOR:g})", [points], x_axis, y_axis)


def _sample(context: Context) -> tuple[str, Block]:
    graph, found = context.graph, context.ask(sample_faithfulness, SAMPLE_NODES)
    median, uniform = found.medians
    if math.isnan(median + uniform):
        raise InputError("Equal weights would rank no edge above another, so nothing compares.")
    clicks = [change(node=graph.ids[node], source="", at="") for node in found.nodes]
    points = charts.series(
        f"a {graph.noun}",
        found.uniform_correlation,
        found.correlation,
        0,
        "markers",
        customdata=clicks,
    )
    level = charts.series("no better than equal weights", [-1, 1], [-1, 1], 1, hoverinfo="skip")
    axis = {"range": [-1.05, 1.05]}
    x, y = axis | charts.titled("With equal weights"), axis | charts.titled("With attention")
    answer = (
        f"Over {count(len(found.nodes), f'random validation {graph.noun}')}, the median rank "
        f"correlation is {fixed(median, 2)} with attention, and {fixed(uniform, 2)} with equal "
        "weights."
    )
    return answer, charts.chart("Rank correlation of influence and effect", [points, level], x, y)


def _reach(run: Run, node: int, influence: np.ndarray) -> Map:
    return map_of(run, [node], ink=(run.trace.edges, influence, ("influence",)))


def _about_influence(run: Run) -> str:
    layers = len(run.trace.layers)
    total = round(sum(part.sum() for part in influence_on(run, 0)), 2)
    text = (
        f"Influence follows the mean of the heads back through the layers, so it sums to "
        f"{total:g}. It tells who is heard, not what they say."
    )
    weights = (head_view(run, layer + 1, MEAN).weights for layer in range(layers))
    if any(rows_repaired(run.trace.edges, each) for each in weights):
        text += (
            " Weights that do not sum to 1 were rescaled; a node that hears nothing hears itself."
        )
    return text


SCREEN = Screen(view="trust", title="Trust", question="Is attention an explanation?", draw=draw)
