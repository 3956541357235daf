"""The Two runs view: one node under both runs, their errors, and their training curves."""

from dataclasses import replace
from functools import partial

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
from gatviz.draw.html import Templates
from gatviz.draw.panels import node_card
from gatviz.draw.words import accuracy_text, count, percent, run_accuracy
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code, training_code
from gatviz.screens.context import Context
from gatviz.screens.node_view import modes
from gatviz.screens.screen import Screen, Sheet
from gatviz.screens.two_runs.choosing import names_of, other_run, run_controls, versus_of
from gatviz.screens.two_runs.errors import errors_section, predictions_apart
from gatviz.screens.two_runs.held_out import HeldOut, on_shared_split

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
    """Return a node that makes a clear example of how the runs differ.

    If it can, it is one that only the more accurate run gets right, so that the picture bears out
    the sentence.
    """
    if not (run.has_classes and other.has_classes):
        return int(example_penalties(run).argmin())
    _, own, others = shared_accuracy(run, other)
    wins = only_right(other, run) if others > own else only_right(run, other)
    is_win = np.isin(np.arange(run.graph.num_nodes), wins)
    agree = run.trace.predicted == other.trace.predicted
    return int((example_penalties(run) + 25 * agree + 25 * ~is_win).argmin())


def _sections(context: Context, pair: Pair, held_out: HeldOut) -> list[Section]:
    sections = []
    if held_out.nodes:
        errors = partial(errors_section, pair=pair, held_out=held_out)
        sections.append(context.section("errors", "Who gets what wrong?", errors))
    title = "Where does their attention differ?"
    sections.append(context.section("maps", title, lambda _: _maps(pair)))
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
    """Say on how many nodes the predictions differ, and how accurate each run is."""
    first, second = (subject.run for subject in pair.values())
    if (differing := predictions_apart(first, second)) is None:
        return _attention_apart(pair)
    every = count(first.graph.num_nodes, first.graph.noun)
    text = f"The predictions differ on {differing:,} of {every}."
    if not differing:
        text = f"The predictions are the same on all {every}."
    if not held_out.nodes:
        return text
    nodes, *shares = shared_accuracy(first, second, held_out.part)
    scores = (
        f"{name} gets {accuracy_text(x, nodes)}" for name, x in zip(pair, shares, strict=True)
    )
    return f"{text} {held_out.opening}, {' and '.join(scores)}."


def _attention_apart(pair: Pair) -> str:
    first, second = pair.values()
    edges, (one, other) = _shares(pair)
    gaps, noun = abs(one - other)[edges.into(first.node)], first.run.graph.noun
    here = f"they place {percent(gaps.sum() / 2, 0)} of this {noun}'s attention differently."
    if len(gaps) == 0:
        here = f"no edge leads into this {noun}."
    layer = f"layer {first.layer}"
    if first.layer != second.layer:
        layer = f"layers {first.layer} and {second.layer}"
    return f"In {layer}, {here}"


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
    return f"{_attention_apart(pair)} Over the whole graph, that averages {moved}.", Row(columns)


def _placed_like(run: Run, other: Run) -> Run:
    """Return the run with the other's positions, since two uploads may have different layouts."""
    positions = other.graph.positions
    if positions is None or np.array_equal(np.asarray(run.graph.positions), positions):
        return run
    return replace(run, graph=replace(run.graph, positions=positions))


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
