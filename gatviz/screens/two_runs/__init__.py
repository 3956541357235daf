"""Two runs on one graph: one node under both, who gets what wrong, and their curves."""

import math

import numpy as np

from gatviz.analysis.comparison import all_edges, matching_layer, only_right
from gatviz.analysis.neighbours import Subject, misfits
from gatviz.analysis.weights import MEAN, uniform_weights, weights_at
from gatviz.config import SETTINGS, differences, spell
from gatviz.data.edges import Edges
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Column, Offer, Panel, Row, Section, Sentence
from gatviz.draw.graphs import map_of
from gatviz.draw.html import Templates, node_tag
from gatviz.draw.panels import node_card
from gatviz.draw.words import count, percent
from gatviz.errors import InputError
from gatviz.runs.names import names_apart
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code, training_code
from gatviz.screens.context import Context
from gatviz.screens.node_view import modes
from gatviz.screens.screen import Screen, Sheet
from gatviz.screens.two_runs.choosing import other_run, run_controls, versus_of

NODES_LISTED = 30

Pair = dict[str, Subject]  # by name, the run on show first

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    run, controls = context.trained, run_controls(context)
    try:
        other = other_run(context)
    except InputError as error:  # the controls stay, to choose another with
        return Sheet("", Sentence(str(error), "warning"), controls)
    if other is None:
        offer = Offer("Train the other run", [versus_of(context.state)])
        return Sheet("The run to compare with is not trained yet.", Column([offer]), controls)

    node = context.nodes[0] if context.chosen_nodes else _disputed(run, other)
    own = Subject(run, node, context.layer, MEAN)
    compared = Subject(other, node, matching_layer(context.layer, run, other), MEAN)
    pair = dict(
        zip(
            names_apart(context.state.presets, [run.header, other.header]),
            (own, compared),
            strict=True,
        )
    )
    table = context.compared(pair)
    return Sheet(
        _answer(pair),
        Column([node_card(run, node, with_prediction=False), table]),
        [*controls, context.layer_choice(), modes(with_map=False)],
        _sections(context, pair),
        subject=own,
        node=run.graph.ids[node],
        python=_python(context, own, compared),
        why_no_python="No training on this graph gives the run that it is compared with.",
    )


def _disputed(run: Run, other: Run) -> int:
    """A readable node on which they disagree, whichever of them is right."""
    agree = run.trace.predicted == other.trace.predicted
    return int((misfits(run) + np.where(agree, 50, 0)).argmin())


def _sections(context: Context, pair: Pair) -> list[Section]:
    run, other = (subject.run for subject in pair.values())
    sections = [
        context.section("maps", "Where does their attention differ?", lambda _: _maps(pair))
    ]
    if run.has_classes and run.graph.classes == other.graph.classes:
        sections.append(context.section("errors", "Who gets what wrong?", lambda _: _errors(pair)))
    if run.config and other.config:
        title = "How did they learn?"
        sections.append(context.section("training", title, lambda _: _training(pair)))
    return sections


def _python(context: Context, own: Subject, compared: Subject) -> str:
    config = compared.run.config
    if config is None or versus_of(context.state) != context.state.variant(config):
        return ""
    other = training_code("other", config, context.state.presets) + "print(other.accuracy)\n"
    return attention_code(own) + other + attention_code(compared, "other")


def _shares(pair: Pair) -> tuple[Edges, list[np.ndarray]]:
    """Both runs' edges, and [E] each run's weights over their node's total. A GCN's is not 1."""
    edges = all_edges(*(subject.run.trace.edges for subject in pair.values()))
    shares = []
    for subject in pair.values():
        weights = weights_at(subject.run, subject.layer, MEAN, edges.keys).weights
        totals = edges.sum_by_target(weights)[edges.target]
        shares.append(weights / np.where(totals > 0, totals, 1))
    return edges, shares


def _answer(pair: Pair) -> str:
    first, second = pair.values()
    edges, (one, other) = _shares(pair)
    gaps, noun = abs(one - other)[edges.into(first.node)], first.run.graph.noun
    here = f"they place {percent(gaps.sum() / 2, 0)} of this {noun}'s attention differently."
    if len(gaps) == 0:
        here = f"no edge leads into this {noun}."
    layer = f"layer {first.layer}"
    if first.layer != second.layer:
        layer = f"layers {first.layer} and {second.layer}"
    if not (first.run.has_classes and second.run.has_classes):
        return f"In {layer}, {here}"
    accuracies = (f"{name} gets {percent(x.run.accuracy['val'])}" for name, x in pair.items())
    return f"On validation {' and '.join(accuracies)}; in {layer} {here}"


def _maps(pair: Pair) -> tuple[str, Block]:
    edges, shares = _shares(pair)

    def column(title: str, subject: Subject, values: np.ndarray, *meanings: str) -> Column:
        ink = edges, np.where(edges.is_loop, 0, values), meanings
        return Column([Sentence(title, "heading"), map_of(subject.run, [subject.node], ink=ink)])

    columns = [
        column(name, subject, np.maximum(own - uniform_weights(edges), 0), "above a uniform weight")
        for (name, subject), own in zip(pair.items(), shares, strict=True)
    ]
    gaps, (first, _) = shares[0] - shares[1], pair.values()
    columns.append(column("The difference", first, gaps, *(f"more under {name}" for name in pair)))
    moved = percent(abs(gaps).sum() / 2 / edges.num_nodes, 0)
    return f"On average they place {moved} of a node's weight differently.", Row(columns)


def _errors(pair: Pair) -> tuple[str, Block]:
    (name, first), (other_name, second) = pair.items()
    wins = only_right(first.run, second.run), only_right(second.run, first.run)
    groups = {f"Only {each} is right": nodes for each, nodes in zip(pair, wins, strict=True)}
    own, other = map(len, wins)
    answer = (
        f"On validation, {name} alone is right {count(own, 'time')}, and {other_name} alone "
        f"{count(other, 'time')}."
    )
    if own + other:
        # McNemar's rule of thumb: the difference of two fair counts has this standard deviation.
        is_chance = abs(own - other) <= 2 * math.sqrt(own + other)
        answer += f" That gap {'could well' if is_chance else 'is unlikely to'} be chance."
    lists = {
        title: (len(nodes), [node_tag(first.run.graph, node) for node in nodes[:NODES_LISTED]])
        for title, nodes in groups.items()
    }
    picture = map_of(first.run, [first.node], marks=groups)
    return answer, Row([picture, Panel(templates.render("lists", lists=lists))])


def _training(pair: Pair) -> tuple[str, Block]:
    runs = {name: subject.run for name, subject in pair.items()}

    def chart(measure: str, title: str, y: dict) -> Block:
        traces = [
            charts.series(name, np.arange(run.epochs) + 1, run.history.get(measure, []), style)
            for style, (name, run) in enumerate(runs.items())
        ]
        return charts.chart(title, traces, charts.titled("Epoch"), y)

    configs = [run.recipe for run in runs.values()]
    names = differences(*configs)
    rows = [(SETTINGS[name].label, [spell(getattr(x, name)) for x in configs]) for name in names]
    for part, title in (("val", "Validation accuracy"), ("test", "Test accuracy")):
        rows.append((title, [percent(run.accuracy[part]) for run in runs.values()]))
    body = [
        chart("val_accuracy", "Validation accuracy", charts.SHARE),
        chart("val_loss", "Validation loss", charts.FROM_ZERO),
        Panel(templates.render("settings", names=list(runs), rows=rows)),
    ]
    return f"They differ in {count(len(names), 'setting')}.", Row(body)


SCREEN = Screen(
    view="two-runs",
    title="Two runs",
    question="How do two runs differ?",
    draw=draw,
    runs=lambda state: [state.run, versus_of(state)],
    follows_what_if=False,
)
