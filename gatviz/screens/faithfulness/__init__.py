"""The Faithfulness view: where attention points, beside what a prediction really depends on."""

import math
from contextlib import suppress
from pprint import pformat

import numpy as np

from gatviz.analysis.faithfulness import (
    SAMPLE_EDGES,
    SAMPLE_NODES,
    NodeFaithfulness,
    node_faithfulness,
    removals,
    sample_faithfulness,
)
from gatviz.analysis.influence import Influence, influence_on, strongest
from gatviz.analysis.root import has_root_paths
from gatviz.analysis.weights import MEAN, head_view, rows_repaired
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Chart, Panel, Row, Section, Sentence, Stack
from gatviz.draw.graphs import map_of
from gatviz.draw.html import Templates, change, class_tag, node_tag
from gatviz.draw.panels import node_card
from gatviz.draw.words import count, fixed, percent, shorten
from gatviz.errors import InputError
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.screens.code import table_code
from gatviz.screens.context import Context
from gatviz.screens.faithfulness import dependence
from gatviz.screens.faithfulness.ranks import without_ties
from gatviz.screens.faithfulness.seeds import other_seeds_section
from gatviz.screens.screen import Screen, Sheet
from gatviz.store.cache import NotReadyError

EDGES_LISTED = 8
FLOOR = 0.001  # of the logarithmic axes

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    run, node, _, _ = context.subject()
    influence = dependence.influence_by_node(run, node)
    body: list[Block] = [node_card(run, node)]
    python = table_code(f"gatviz.influence(run, {run.graph.ids[node]!r})")
    try:
        sensitivity = dependence.sensitivity_by_node(context, node)
        python += table_code(f"gatviz.sensitivity(run, {run.graph.ids[node]!r})")
    except InputError as error:
        sensitivity = None
        body.insert(0, Sentence(f"Sensitivity is missing from this picture. {error}", "warning"))
    body.append(dependence.picture(run, node, influence, sensitivity))
    with suppress(InputError, NotReadyError):  # the section on removals says why
        python += _correlation_code(run, _sampled_removals(context, node))
    return Sheet(
        dependence.answer(run.graph, node, influence, sensitivity, run.trace.has_scores),
        Stack(body),
        sections=_sections(context),
        subject=context.subject()._replace(head=MEAN),
        python=python,
    )


def _sections(context: Context) -> list[Section]:
    sections = [context.section("reach", "Where does the influence come from?", _reach)]
    if context.trained.can(Ability.EDIT_LINKS):
        sections[:0] = [
            context.section("removal", "Does influence foretell what a cut does?", _removal),
            context.section("sample", f"Does it do so for other {context.graph.noun}s?", _sample),
        ]
    if context.trained.can(Ability.TRAIN_AGAIN):
        sections.append(context.section("seeds", "Would another seed agree?", other_seeds_section))
    return sections


def _sampled_removals(context: Context, node: int) -> NodeFaithfulness:
    context.trained.require(Ability.EDIT_LINKS)
    return context.ask(node_faithfulness, node, SAMPLE_EDGES)


def _removal(context: Context) -> tuple[str, Block]:
    """Compare influence with the effect of a removal, for the strongest edges and for a sample."""
    run, node, _, _ = context.subject()
    paths, found = influence_on(run, node), _sampled_removals(context, node)
    rows = strongest(paths.edges)[:EDGES_LISTED]
    drops = context.ask(removals, node, tuple(rows.tolist()))
    table, scatter = (
        _table(run, node, paths, rows, drops),
        _scatter(run, found, rows, paths.edges, drops),
    )
    return _correlations(found), Row([table, scatter], (0.55, 0.45))


def _reach(context: Context) -> tuple[str, Block]:
    run, node, _, _ = context.subject()
    paths = influence_on(run, node)
    ink = run.trace.edges, paths.edges, ("influence",)
    return _about_influence(run) + _about_root(run, paths), map_of(run, [node], ink=ink)


def _correlation_code(run: Run, found: NodeFaithfulness) -> str:
    lines = f"table = gatviz.faithfulness(run, {run.graph.ids[found.node]!r})\n"
    lines += table_code("table")
    if len(found.rows) < found.total:
        ids, edges = run.graph.ids, run.trace.edges
        sample = [(ids[edges.source[row]], ids[edges.target[row]]) for row in found.rows]
        lines += f"sample = {pformat(sample, width=90, compact=True)}\n"
        lines += 'table = table.set_index(["source", "target"]).loc[sample]\n'
    return lines + (
        "for edges in (table, table[table.influence > 0]):  # with the ties at zero, and without\n"
        "    print(len(edges), edges.influence.round(12).rank().corr(edges.removal.abs().rank()))\n"
    )


def _correlations(found: NodeFaithfulness) -> str:
    edges = count(found.total, "edge")
    if math.isnan(found.correlation):
        return f"With {edges} in its receptive field, there is nothing to rank here."
    if len(found.rows) < found.total:
        edges = f"a random {len(found.rows)} of the {edges}"
    text = (
        f"Over {edges} in its receptive field, influence and real effect have a rank correlation "
        f"of {_against_uniform(found.correlation, found.uniform_correlation)}."
    )
    rest = without_ties(found)
    ties = len(found.rows) - rest.edges
    if not ties:
        return text
    text += f" But {ties} of them {'lies' if ties == 1 else 'are tied'} at zero influence"
    if math.isnan(rest.attention):
        return f"{text}, which leaves too little to rank."
    figures = _against_uniform(rest.attention, rest.uniform)
    return f"{text}. Over the other {rest.edges} it is {figures}."


def _about_root(run: Run, paths: Influence) -> str:
    if not has_root_paths(run):
        return ""
    share = paths.root.sum() / sum(each.sum() for each in paths)
    return f" Root paths, which bypass attention, take {percent(share, 0)} of all influence."


def _against_uniform(attention: float, uniform: float) -> str:
    if math.isnan(uniform):
        return f"{fixed(attention, 2)}; uniform weights would give them all the same influence"
    return f"{fixed(attention, 2)}; with uniform weights, {fixed(uniform, 2)}"


def _table(run: Run, node: int, paths: Influence, rows: np.ndarray, drops: np.ndarray) -> Panel:
    graph, edges, influence = run.graph, run.trace.edges, paths.edges
    listed = [
        {
            "source": node_tag(graph, edges.source[row], node),
            "target": node_tag(graph, edges.target[row], node),
            "influence": influence[row],
            "effect": -100 * drops[n],
        }
        for n, row in enumerate(rows)
    ]
    root = paths.root.sum() if has_root_paths(run) else None
    top = influence.max(initial=max(1, root or 0))
    html = templates.render("influence", rows=listed, root=root, top=top, noun=graph.noun)
    name = class_tag(graph, run.trace.predicted[node])["label"]
    caption = (
        f"“If removed” is the change in the probability of {name}, in points. In the chart, an "
        "empty diamond is a listed edge that the random sample does not count."
    )
    return Panel(html, caption)


def _scatter(
    run: Run, found: NodeFaithfulness, rows: np.ndarray, influence: np.ndarray, drops: np.ndarray
) -> Chart:
    """Plot the sampled edges, with a numbered outline around each edge that is in the table."""
    traces = []
    is_tied = found.influence == 0
    groups = {"some influence": ~is_tied, "tied at zero": is_tied}
    for style, (name, chosen) in enumerate(groups.items()):
        if chosen.any():
            title = f"{name} ({chosen.sum()})"
            points = found.rows[chosen], found.influence[chosen], found.removal[chosen]
            traces.append(_points(run, title, style, *points))
    listed = _points(run, "in the table", 2, rows, influence[rows], drops)
    listed["marker"] |= {"symbol": "diamond-open", "size": 15, "line": {"width": 2}}
    numbers = [str(n + 1) for n in range(len(rows))]
    sides = [("top center", "bottom center")[n % 2] for n in range(len(rows))]  # near ones differ
    traces.append(listed | {"mode": "markers+text", "text": numbers, "textposition": sides})
    x_axis = charts.LOGARITHMIC | charts.titled("Influence, by attention")
    y_axis = charts.LOGARITHMIC | charts.titled("Effect of removing it, in points")
    title = f"Each edge (anything under {FLOOR:g} is drawn at {FLOOR:g})"
    return charts.chart(title, traces, x_axis, y_axis)


def _points(
    run: Run, title: str, style: int, rows: np.ndarray, influence: np.ndarray, drops: np.ndarray
) -> dict:
    edges = run.trace.edges

    def name(node: int) -> str:
        return charts.plain(shorten(run.graph.label(node), 40))

    names = [f"{name(edges.source[row])} → {name(edges.target[row])}" for row in rows]
    x, y = np.maximum(influence, FLOOR), np.maximum(100 * abs(drops), FLOOR)
    return charts.series(title, x, y, style, "markers", hovertext=names, hoverinfo="text")


def _sample(context: Context) -> tuple[str, Block]:
    graph, found = context.graph, context.ask(sample_faithfulness, SAMPLE_NODES)
    median, uniform = found.medians
    if math.isnan(median + uniform):
        raise InputError("Uniform weights rank all edges equally here, so there is no baseline.")
    has_both = ~np.isnan(found.correlation + found.uniform_correlation)  # as in the medians
    nodes = found.nodes[has_both]
    points = charts.series(
        f"a {graph.noun}",
        found.uniform_correlation[has_both],
        found.correlation[has_both],
        0,
        "markers",
        customdata=[change(node=graph.ids[node], source="", at="") for node in nodes],
    )
    level = charts.series("no better than uniform", [-1, 1], [-1, 1], 1, hoverinfo="skip")
    axis = {"range": [-1.05, 1.05]}
    x = axis | charts.titled(f"With uniform weights (median {fixed(uniform, 2)})")
    y = axis | charts.titled(f"With attention (median {fixed(median, 2)})")
    answer = (
        f"Over {count(len(nodes), f'random validation {graph.noun}')}, the median rank "
        f"correlation is {fixed(median, 2)} with attention, and {fixed(uniform, 2)} with uniform "
        "weights."
    )
    if not all(layer.kept.all() for layer in context.run.trace.layers):
        answer += " The first includes dropped edges, whose ties at zero can make it look better."
    return answer, charts.chart("Rank correlation of influence and effect", [points, level], x, y)


def _about_influence(run: Run) -> str:
    layers = len(run.trace.layers)
    total = round(sum(part.sum() for part in influence_on(run, 0)), 2)
    text = (
        "Influence traces the attention weights, averaged over the heads, back through the layers. "
        f"It sums to {total:g}, and ignores what the messages contain."
    )
    if has_root_paths(run):
        text += (
            " A root path, such as a root weight or a residual, is not an edge. It gets a share of "
            "each output in proportion to its vector's length."
        )
    weights = (head_view(run, layer + 1, MEAN).weights for layer in range(layers))
    if any(rows_repaired(run.trace.edges, each) for each in weights):
        text += (
            " Weights that do not sum to 1 were rescaled; a node with no source attends to itself."
        )
    return text


SCREEN = Screen(
    view="trust", title="Faithfulness", question="Is attention an explanation?", draw=draw
)
