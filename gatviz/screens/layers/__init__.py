"""Oversmoothing in real layers, on the map, beside a remedy."""

import math
from dataclasses import replace

import numpy as np

from gatviz.analysis import studies
from gatviz.analysis.collapse import hidden_layers, receptive_field
from gatviz.analysis.similarity import ALIKE
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Button, Choice, Panel, Row, Sentence, Slider, Stack
from gatviz.draw.graphs import map_of
from gatviz.draw.panels import class_matrix
from gatviz.draw.words import count, fixed, percent
from gatviz.errors import InputError
from gatviz.presets import DROPOUTS
from gatviz.runs.abilities import Ability
from gatviz.runs.names import config_name
from gatviz.screens.code import configs_code, table_code
from gatviz.screens.context import Context
from gatviz.screens.layers.lanes import (
    TRAINED_LAYERS,
    UNTRAINED_LAYERS,
    NetworkLane,
    lanes_of,
    network_of,
    node_of,
    pair_of,
    player,
    rows_of,
    shows_own,
)
from gatviz.screens.screen import Screen, Sheet
from gatviz.state.state import State
from gatviz.store.work import Request

NETWORKS = {
    "untrained": f"Untrained, {UNTRAINED_LAYERS} layers",
    "trained": f"Trained, {TRAINED_LAYERS} layers",
    "own": "The run on show",
}
SECONDS_A_LAYER = 0.12
CENTRED = "It centres the features, so its cosines start lower."


def draw(context: Context) -> Sheet:
    state, about = context.state, "An untrained network oversmooths too, and needs no waiting."
    network = Choice("Network", "network", NETWORKS, network_of(state), about, is_menu=True)
    if shows_own(context):
        return _own(context, [network] if context.graph.classes else [])

    remedies = {slug: remedy.title for slug, remedy in studies.CURES.items()}
    remedy = Choice("Remedy", "cure", remedies, "pair-norm", "What GAT is compared with.")
    try:
        sheet = _pair(context)
    except InputError as error:  # the controls stay, since they lead to what can be shown
        sheet = Sheet("", Sentence(str(error), "warning"))
    drawn = config_name(state.presets, pair_of(state)["GAT"]).on(context.graph.title)
    return replace(sheet, controls=[remedy, network], drawn=drawn)


def _pair(context: Context) -> Sheet:
    state, graph = context.state, context.graph
    remedy = studies.CURES[state.cure]
    if offer := context.offer_of(_runs(state), "Train both"):
        answer = (
            f"This trains GAT and {remedy.model} at {TRAINED_LAYERS} layers, with dropout "
            f"{pair_of(state)['GAT'].dropout:g}."
        )
        return Sheet(answer, Stack([offer]))
    notes = [f"{remedy.model}: {remedy.sentence}", CENTRED if state.cure == "pair-norm" else ""]
    notes.append("The output layer, which is narrower, is left out.")
    is_whole = len(rows_of(context)) == graph.num_nodes
    if not is_whole:
        part = count(len(rows_of(context)), graph.noun)
        notes.append(f"To be quick, these networks run on a connected part of the graph: {part}.")
    sheet = _sheet(context, Sentence(" ".join(filter(None, notes)), "faint"))
    sheet.why_no_python = "Python has no call that takes this part of the graph."
    if is_whole:
        sheet.python = configs_code(pair_of(state), state.presets) + (
            "for name, config in configs.items():\n"
            "    deep = gatviz.train(graph, config)\n"
            "    print(name, gatviz.collapse(deep).to_string())\n"
            f"    {_similarity_code(context, 'deep')}"
        )
    return sheet


def _own(context: Context, controls: list[Block]) -> Sheet:
    run = context.trained
    if run.can(Ability.TRAIN_AGAIN) and hidden_layers(run) < 3:
        presets = context.state.presets
        name, settings = presets.choices(run.network_config).without(*DROPOUTS)
        deeper = context.state.variant(presets.config(name, **(settings | {"layers": 8})))
        controls.append(Button("Show an 8-layer run", [context.change(run=deeper, depth=None)]))
    if hidden_layers(run) == 0:
        answer = "A network of one layer has no hidden layer to oversmooth."
        return Sheet(answer, Stack([]), controls)
    sheet = _sheet(context)
    field = context.section(
        "reach", f"How large is one {run.graph.noun}'s receptive field?", _reach
    )
    python = table_code("gatviz.collapse(run)") + _similarity_code(context, "run")
    return replace(sheet, controls=controls, sections=[*sheet.sections, field], python=python)


def _similarity_code(context: Context, run: str) -> str:
    node = context.graph.ids[node_of(context)]
    table = f"gatviz.similarity({run}, {node!r}).assign(alike=lambda rows: rows.cosine > {ALIKE})"
    return table_code(f"{table}.groupby('layer').alike.mean()")


def _sheet(context: Context, *notes: Block) -> Sheet:
    """The player writes the answer, from the cosines that it draws."""
    lanes = lanes_of(context)
    depths = [str(n + 1) for n in range(len(lanes[0].findings.profile.measures))]
    slider = Slider("Layer", "depth", {x: x for x in depths}, depths[-1], "", SECONDS_A_LAYER)
    title = "How does it go from layer to layer?"
    sections = [context.section("measures", title, lambda _: _measures(lanes))]
    if context.graph.classes:
        title = "Can the classes still be told apart?"
        sections.append(context.section("classes", title, lambda _: _classes(context, lanes)))
    body = [*([slider] if len(depths) > 1 else []), player(context, lanes, depths[-1]), *notes]
    follows_node = all(lane.findings.network for lane in lanes)
    in_browser = ("node", "source") if follows_node else ()
    return Sheet("", Stack(body), sections=sections, in_browser=in_browser)


def _measures(lanes: list[NetworkLane]) -> tuple[str, Block]:
    measures = {lane.title: lane.findings.profile.measures for lane in reversed(lanes)}
    layers = np.arange(len(lanes[0].findings.profile.measures)) + 1

    def chart(title: str, names: dict[str, str]) -> Block:
        lines = {
            model + suffix: [getattr(each, name) for each in by_layer]
            for name, suffix in names.items()
            for model, by_layer in measures.items()
        }
        mode = "lines" if len(layers) > 12 else "lines+markers"
        x, marker = charts.titled("Layer"), ("depth", str(len(layers)))
        return charts.chart(title, charts.lines(layers, lines, mode), x, charts.FROM_ZERO, marker)

    body = [
        chart("Effective rank", {"effective_rank": ""}),
        chart("Cosine distance", {"far_distance": ", far", "neighbour_distance": ", linked"}),
        chart("Dirichlet energy", {"dirichlet_energy": ""}),
    ]
    return _trend(lanes[0]), Row(body)


def _trend(lane: NetworkLane) -> str:
    measures = lane.findings.profile.measures
    name, values = "cosine distance between far nodes", [x.far_distance for x in measures]
    if math.isnan(values[0]):  # a small graph has no far nodes
        name, values = "effective rank", [x.effective_rank for x in measures]
    first, last = fixed(values[0], 2), fixed(values[-1], 2)
    if len(values) == 1:
        return f"Under {lane.title}, the {name} is {first} in the only hidden layer."
    return (
        f"Under {lane.title}, the {name} goes from {first} in layer 1 to {last} in layer "
        f"{len(values)}."
    )


def _classes(context: Context, lanes: list[NetworkLane]) -> tuple[str, Block]:
    depth, panels = depth_on_show(context, len(lanes[0].findings.profile.measures)), []
    for lane in lanes:
        cosines = lane.findings.profile.class_similarity[depth - 1]
        html = class_matrix(context.graph, lane.title, cosines, cosines, lambda x: fixed(x, 2))
        panels.append(Panel(html, grows=False))
    answer = (
        f"The mean cosine between two classes in layer {depth}. Where all are near 1, they look "
        "alike."
    )
    return answer, Row(panels)


def _reach(context: Context) -> tuple[str, Block]:
    run = context.trained
    depth = depth_on_show(context, hidden_layers(run))
    within, reached = receptive_field(run, node_of(context), depth)
    marks = {
        "reached": np.flatnonzero(reached),
        "cut off by top-K": np.flatnonzero(within & ~reached),
    }
    answer = (
        f"After {count(run.trace.depth_of(depth), 'layer')}, the ringed one depends on "
        f"{count(reached.sum(), run.graph.noun)}, {percent(reached.mean())} of all; without top-K "
        f"it would be {within.sum():,}."
    )
    return answer, map_of(run, [node_of(context)], marks=marks)


def depth_on_show(context: Context, last: int) -> int:
    depth = context.state.depth
    return depth if depth and depth <= last else last


def _runs(state: State) -> list[Request]:
    if network_of(state) == "trained":
        return [state.variant(config) for config in pair_of(state).values()]
    return [state.run] if network_of(state) == "own" else []


SCREEN = Screen(
    view="layers",
    title="Oversmoothing",
    question="Does depth make every {noun} look alike?",
    draw=draw,
    runs=_runs,
    follows_what_if=False,
    in_browser=("depth",),
)
