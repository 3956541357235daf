"""The Two runs view: one node under both runs, their errors, and their training curves."""

import math
from dataclasses import replace

import numpy as np

from gatviz.analysis.comparison import all_edges, matching_layer, only_right, shared_accuracy
from gatviz.analysis.neighbours import Subject, example_penalties
from gatviz.analysis.weights import MEAN, uniform_weights, weights_at
from gatviz.config import SETTINGS, differences, serialize
from gatviz.data.edges import Edges
from gatviz.data.splits import TEST, VAL
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Offer, Panel, Row, Section, Sentence, Stack
from gatviz.draw.graphs import map_of
from gatviz.draw.html import Templates, node_tag
from gatviz.draw.panels import node_card
from gatviz.draw.words import accuracy_text, count, percent, run_accuracy
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code, training_code
from gatviz.screens.context import Context
from gatviz.screens.node_view import modes
from gatviz.screens.screen import Screen, Sheet
from gatviz.screens.two_runs.choosing import names_of, other_run, run_controls, versus_of
from gatviz.screens.two_runs.held_out import HeldOut, on_shared_split

NODES_LISTED = 30

Pair = dict[str, Subject]  # by name, the run on show first

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    run = context.trained
    try:
        other = other_run(context)
    except InputError as error:  # the controls stay, to choose another with
        return Sheet(
            "", Sentence(str(error), "warning"), run_controls(context, is_comparable=False)
        )
    controls = run_controls(context, is_comparable=True)
    if other is None:
        offer = Offer("Train the other run", [versus_of(context.state)])
        return Sheet("The run to compare with is not trained yet.", Stack([offer]), controls)

    names, held_out = names_of(context.state, run, other), HeldOut.by_both(run, other)
    if held_out.splits_differ:
        run, other = on_shared_split(run, other), on_shared_split(other, run)
    node = context.nodes[0] if context.chosen_nodes else _disputed(run, other)
    own = Subject(run, node, context.layer, MEAN)
    compared = Subject(other, node, matching_layer(context.layer, run, other), MEAN)
    pair = dict(zip(names, (own, compared), strict=True))
    body = [node_card(run, node, with_prediction=False), context.compared(pair)]
    if held_out.caution:
        body.insert(0, Sentence(held_out.caution, "warning"))
    return Sheet(
        _answer(pair, held_out),
        Stack(body),
        [*controls, context.layer_choice(), modes(with_map=False)],
        _sections(context, pair, held_out),
        subject=own,
        node=run.graph.ids[node],
        python=_python(context, own, compared, held_out),
        why_no_python="No training on this graph gives the run that it is compared with.",
    )


def _disputed(run: Run, other: Run) -> int:
    """Return a node that makes a clear example, and on which the runs disagree if there is one."""
    agree = run.trace.predicted == other.trace.predicted
    return int((example_penalties(run) + np.where(agree, 50, 0)).argmin())


def _sections(context: Context, pair: Pair, held_out: HeldOut) -> list[Section]:
    sections = [
        context.section("maps", "Where does their attention differ?", lambda _: _maps(pair))
    ]
    if held_out.nodes:
        title = "Who gets what wrong?"
        sections.append(context.section("errors", title, lambda _: _errors(pair, held_out)))
    if all(subject.run.config for subject in pair.values()):  # its settings, and their history
        title = "How did they learn?"
        sections.append(context.section("training", title, lambda _: _training(pair, held_out)))
    return sections


def _python(context: Context, own: Subject, compared: Subject, held_out: HeldOut) -> str:
    state, versus = context.state, versus_of(context.state)
    if versus != state.variant(versus.config):
        return ""
    other = training_code("other", versus.config, state.presets) + held_out.python
    return attention_code(own) + other + attention_code(compared, "other")


def _shares(pair: Pair) -> tuple[Edges, list[np.ndarray]]:
    """Return the edges of both runs, and each run's weights [E] as shares of their node's total.

    The weights are divided by the total because a GCN's do not sum to 1.
    """
    edges = all_edges(*(subject.run.trace.edges for subject in pair.values()))
    shares = []
    for subject in pair.values():
        weights = weights_at(subject.run, subject.layer, MEAN, edges.keys).weights
        totals = edges.sum_by_target(weights)[edges.target]
        shares.append(weights / np.where(totals > 0, totals, 1))
    return edges, shares


def _answer(pair: Pair, held_out: HeldOut) -> str:
    first, second = pair.values()
    edges, (one, other) = _shares(pair)
    gaps, noun = abs(one - other)[edges.into(first.node)], first.run.graph.noun
    here = f"they place {percent(gaps.sum() / 2, 0)} of this {noun}'s attention differently."
    if len(gaps) == 0:
        here = f"no edge leads into this {noun}."
    layer = f"layer {first.layer}"
    if first.layer != second.layer:
        layer = f"layers {first.layer} and {second.layer}"
    if not held_out.nodes:
        return f"In {layer}, {here}"
    nodes, *shares = shared_accuracy(first.run, second.run, held_out.part)
    scores = (
        f"{name} gets {accuracy_text(x, nodes)}" for name, x in zip(pair, shares, strict=True)
    )
    return f"{held_out.opening}, {' and '.join(scores)}; in {layer} {here}"


def _maps(pair: Pair) -> tuple[str, Block]:
    edges, shares = _shares(pair)
    first, _ = pair.values()

    def column(title: str, subject: Subject, values: np.ndarray, *meanings: str) -> Stack:
        ink = edges, np.where(edges.is_loop, 0, values), meanings
        picture = map_of(_placed_like(subject.run, first.run), [subject.node], ink=ink)
        return Stack([Sentence(title, "heading"), picture])

    columns = [
        column(name, subject, np.maximum(own - uniform_weights(edges), 0), "above a uniform weight")
        for (name, subject), own in zip(pair.items(), shares, strict=True)
    ]
    gaps = shares[0] - shares[1]
    columns.append(column("The difference", first, gaps, *(f"more under {name}" for name in pair)))
    moved = percent(abs(gaps).sum() / 2 / edges.num_nodes, 0)
    return f"On average they place {moved} of a node's weight differently.", Row(columns)


def _placed_like(run: Run, other: Run) -> Run:
    """Return the run with the other's positions, since two uploads may have different layouts."""
    positions = other.graph.positions
    if positions is None or np.array_equal(np.asarray(run.graph.positions), positions):
        return run
    return replace(run, graph=replace(run.graph, positions=positions))


def _errors(pair: Pair, held_out: HeldOut) -> tuple[str, Block]:
    (name, first), (other_name, second) = pair.items()
    wins = [only_right(x.run, y.run, held_out.part) for x, y in ((first, second), (second, first))]
    groups = {f"Only {each} is right": nodes for each, nodes in zip(pair, wins, strict=True)}
    own, other = map(len, wins)
    answer = (
        f"{held_out.opening}, {name} alone is right {count(own, 'time')}, and {other_name} "
        f"alone {count(other, 'time')}."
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


def _training(pair: Pair, held_out: HeldOut) -> tuple[str, Block]:
    runs = {name: subject.run for name, subject in pair.items()}

    def chart(measure: str, title: str, y: dict) -> Block:
        traces = [
            charts.series(name, np.arange(run.epochs) + 1, run.history.get(measure, []), style)
            for style, (name, run) in enumerate(runs.items())
        ]
        return charts.chart(title, traces, charts.titled("Epoch"), y)

    configs = [run.network_config for run in runs.values()]
    names = differences(*configs)
    rows = [
        (SETTINGS[name].label, [serialize(getattr(x, name)) for x in configs]) for name in names
    ]
    scores = [run.score_name or "built in" for run in runs.values()]
    if scores[0] != scores[1]:
        rows.append(("Score", scores))
    answer = f"They differ in {count(len(rows), 'setting')}."
    if held_out.splits_differ:
        answer += " Each curve uses its run's own split. The table uses the nodes both held out."
    for part, title in ((VAL, "Validation accuracy"), (TEST, "Test accuracy")):
        rows.append((title, [run_accuracy(run, part) for run in runs.values()]))
    body = [
        chart("val_accuracy", "Validation accuracy", charts.SHARE),
        chart("val_loss", "Validation loss", charts.FROM_ZERO),
        Panel(templates.render("settings", names=list(runs), rows=rows)),
    ]
    return answer, Row(body)


SCREEN = Screen(
    view="two-runs",
    title="Two runs",
    question="How do two runs differ?",
    draw=draw,
    runs=lambda state: [state.run, versus_of(state)],
    follows_what_if=False,
)
