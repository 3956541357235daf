"""Two runs on one graph: one node under both, who gets what wrong, and their curves."""

import math

import numpy as np

from gatviz.analysis.comparison import all_edges, matching_layer, only_right
from gatviz.analysis.neighbours import Subject, misfits
from gatviz.analysis.weights import MEAN, uniform_weights, weights_at
from gatviz.config import SETTINGS, differences, spell
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Column, Offer, Panel, Row, Sentence
from gatviz.draw.graphs import map_of
from gatviz.draw.html import Templates, node_tag
from gatviz.draw.panels import node_card, side_by_side
from gatviz.draw.words import count, percent
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code, config_code
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet
from gatviz.screens.two_runs.choosing import names_of, run_controls, versus_of

NODES_LISTED = 30

Pair = dict[str, Subject]  # by name, the run on show first

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    run, versus = context.trained, versus_of(context.state)
    controls = run_controls(context)
    others = context.runs_for([versus], "Train the other run")
    if isinstance(others, Offer):
        if versus.stopped:
            raise InputError("The stopped run to compare with has been removed.")
        return Sheet("The run to compare with is not trained yet.", Column([others]), controls)
    (other,) = others
    if other.graph.ids != run.graph.ids:
        raise InputError("The two runs are on different graphs. Choose another to compare with.")

    node = context.nodes[0] if context.state.nodes else _disputed(run, other)
    subjects = [
        Subject(run, node, context.layer, MEAN),
        Subject(other, node, matching_layer(context.layer, run, other), MEAN),
    ]
    pair = dict(zip(names_of(run, other), subjects, strict=True))
    sections = [
        context.section("maps", "Where does their attention differ?", lambda _: _maps(pair))
    ]
    if run.graph.classes and other.graph.classes:
        sections.append(context.section("errors", "Who gets what wrong?", lambda _: _errors(pair)))
    if run.history and other.history:
        sections.append(
            context.section("training", "How did they learn?", lambda _: _training(pair))
        )
    python = attention_code(subjects[0])
    if other.config and not other.stopped:
        python += f"other = gatviz.train(graph, {config_code(other.config)})\n"
        python += "print(other.accuracy)\n" + attention_code(subjects[1], "other")
    table = side_by_side(pair, context.state.shows_all)
    body = Column([node_card(run, node, with_prediction=False), table])
    controls.append(context.layer_choice())
    return Sheet(_answer(pair), body, controls, sections, subject=subjects[0], python=python)


def _disputed(run: Run, other: Run) -> int:
    """A readable node on which they disagree, whichever of them is right."""
    return int((misfits(run) + 50 * (run.trace.predicted == other.trace.predicted)).argmin())


def _answer(pair: Pair) -> str:
    first, second = pair.values()
    edges = all_edges(first.run.trace.edges, second.run.trace.edges)
    one, other = (
        weights_at(x.run, x.layer, MEAN, edges.keys[edges.into(x.node)]) for x in (first, second)
    )
    moved = percent(abs(one.weights - other.weights).sum() / 2, 0)
    here = f"they place {moved} of this {first.run.graph.noun}'s weight differently."
    if not (first.run.graph.classes and second.run.graph.classes):
        return f"In layer {first.layer}, {here}"
    accuracies = (f"{name} gets {percent(x.run.accuracy['val'])}" for name, x in pair.items())
    return f"On validation {' and '.join(accuracies)}; in layer {first.layer} {here}"


def _maps(pair: Pair) -> tuple[str, Block]:
    first, second = pair.values()
    edges, nodes = all_edges(first.run.trace.edges, second.run.trace.edges), [first.node]
    weights = [weights_at(x.run, x.layer, MEAN, edges.keys).weights for x in (first, second)]
    columns = []
    for (name, subject), own in zip(pair.items(), weights, strict=True):
        excess = np.maximum(own - uniform_weights(edges), 0) * ~edges.is_loop
        picture = map_of(subject.run, nodes, ink=(edges, excess, ("above an equal share",)))
        columns.append(Column([Sentence(name, "heading"), picture]))
    change = (weights[0] - weights[1]) * ~edges.is_loop
    picture = map_of(
        first.run, nodes, ink=(edges, change, tuple(f"more under {name}" for name in pair))
    )
    columns.append(Column([Sentence("The difference", "heading"), picture]))
    moved = abs(weights[0] - weights[1]).sum() / 2 / edges.num_nodes
    return f"On average they place {percent(moved, 0)} of a node's weight differently.", Row(
        columns
    )


def _errors(pair: Pair) -> tuple[str, Block]:
    (name, first), (other_name, second) = pair.items()
    wins = only_right(first.run, second.run), only_right(second.run, first.run)
    groups = {f"Only {each} is right": nodes for each, nodes in zip(pair, wins, strict=True)}
    own, other = map(len, wins)
    answer = f"On validation, {name} alone is right {count(own, 'time')}, and {other_name} alone {count(other, 'time')}."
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
            charts.series(name, np.arange(run.epochs) + 1, run.history[measure], style)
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
    page="compare",
    title="Two runs",
    question="How do two runs differ?",
    draw=draw,
    runs=lambda state: [state.run, versus_of(state)],
    follows_what_if=False,
)
