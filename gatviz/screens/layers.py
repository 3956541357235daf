"""Real layers collapsing, and the cures."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gatviz.analysis import studies
from gatviz.analysis.collapse import hidden_layers, receptive_field
from gatviz.analysis.edits import Edits
from gatviz.analysis.layer_profile import LayerProfile, layer_profile
from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.draw import charts, palette
from gatviz.draw.blocks import (
    Block,
    Button,
    Choice,
    Column,
    LayersPlayer,
    Panel,
    Row,
    Sentence,
    Sentences,
    Slider,
)
from gatviz.draw.graphs import map_of
from gatviz.draw.panels import class_matrix
from gatviz.draw.parts import Part, digest
from gatviz.draw.words import count, fixed, percent
from gatviz.errors import InputError
from gatviz.presets import DROPOUTS
from gatviz.runs.names import config_name, name_of
from gatviz.screens.code import configs_code, table_code
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet
from gatviz.state.state import State
from gatviz.store.summaries import stored_summary
from gatviz.store.work import Request

UNTRAINED_LAYERS, TRAINED_LAYERS = 64, 32
NETWORKS = {
    "untrained": f"Untrained, {UNTRAINED_LAYERS} layers",
    "trained": f"Trained, {TRAINED_LAYERS} layers",
    "own": "The run on show",
}
DIRECTIONS = (
    "Each bar is a direction in which {noun}s differ. The fewer are left, the more alike all "
    "{noun}s have become."
)
SECONDS_A_LAYER = 0.12
CLOUD_NODES = 1000


class Lane(NamedTuple):
    title: str
    profile: LayerProfile
    accuracy: float | None = None  # on validation, if it is trained


def draw(context: Context) -> Sheet:
    if not context.graph.classes:  # gatviz's own network cannot be built
        return _own(context, [])
    about = "An untrained network collapses too, and needs no waiting."
    network = Choice("Network", "network", NETWORKS, "untrained", about)
    if context.state.network == "own":
        return _own(context, [network])

    cures = {slug: cure.title for slug, cure in studies.CURES.items()}
    controls = [Choice("Cure", "cure", cures, "pair-norm", "What GAT is compared with."), network]
    drawn = config_name(context.state.presets, pair_of(context.state)["GAT"]).on(
        context.graph.title
    )
    try:
        sheet = _pair(context)
    except InputError as error:  # the controls stay, since they lead to what can be shown
        sheet = Sheet("", Sentence(str(error), "warning"))
    return replace(sheet, controls=controls, drawn=drawn)


def _pair(context: Context) -> Sheet:
    cure = studies.CURES[context.state.cure]
    if offer := context.offer_of(_runs(context.state), "Train both"):
        answer = (
            f"This trains GAT and {cure.model} at {TRAINED_LAYERS} layers, with dropout "
            f"{pair_of(context.state)['GAT'].dropout:g}."
        )
        return Sheet(answer, Column([offer]))
    sheet = _sheet(context, lanes_of(context), Sentence(f"{cure.model}: {cure.sentence}", "faint"))
    sheet.python = configs_code(pair_of(context.state), context.state.presets) + (
        "for name, config in configs.items():\n"
        "    print(name, gatviz.collapse(gatviz.train(graph, config)).to_string())\n"
    )
    return sheet


def pair_of(state: State) -> dict[str, Config]:
    """GAT and the chosen cure, with what a study takes over from the run on show."""
    settings = {"layers": TRAINED_LAYERS, "seed": state.run.config.seed}
    if state.network == "untrained":
        settings |= {"layers": UNTRAINED_LAYERS, "epochs": 0}
    models = studies.depth_models(state.presets, state.run.config, **settings)
    return {name: models[name] for name in ("GAT", studies.CURES[state.cure].model)}


def lanes_of(context: Context) -> list[Lane]:
    """Of the pair. Only these few numbers come back from the process that holds the networks."""
    lanes = []
    for name, config in pair_of(context.state).items():
        request = context.state.variant(config)
        if context.state.network == "untrained":
            profile = context.runs.ask_untrained(request.data, config, layer_profile)
            lanes.append(Lane(name, profile))
        else:
            summary = stored_summary(context.graph, config) or {}
            profile = context.runs.ask(request, Edits(), layer_profile)
            lanes.append(Lane(name, profile, summary.get("val_accuracy")))
    return lanes


def _own(context: Context, controls: list[Block]) -> Sheet:
    run = context.trained
    if run.config and hidden_layers(run) < 3:
        presets = context.state.presets
        name, settings = presets.choices(run.config).without(*DROPOUTS)
        deeper = context.state.variant(presets.config(name, **(settings | {"layers": 8})))
        controls.append(Button("Show an 8-layer run", [context.change(run=deeper, depth=None)]))
    if hidden_layers(run) == 0:
        answer = "A network of one layer has no hidden layer to collapse."
        return Sheet(answer, Column([]), controls)
    profile = context.ask(layer_profile, as_trained=True)
    sheet = _sheet(context, [Lane(str(name_of(run)), profile)])
    reach = context.section("reach", f"How far does one {run.graph.noun} hear?", _reach)
    python = table_code("gatviz.collapse(run)")
    return replace(sheet, controls=controls, sections=[*sheet.sections, reach], python=python)


def _sheet(context: Context, lanes: list[Lane], *notes: Block) -> Sheet:
    depths = [str(n + 1) for n in range(len(lanes[0].profile.measures))]
    answers = {depth: _describe(lanes, int(depth)) for depth in depths}
    slider = Slider("Layer", "depth", {x: x for x in depths}, depths[-1], "", SECONDS_A_LAYER)
    player = LayersPlayer([_lane_part(context.graph, lane) for lane in lanes], depths[-1])
    title = "How does it go from layer to layer?"
    sections = [context.section("measures", title, lambda _: _measures(lanes))]
    if context.graph.classes:
        title = "Can the classes still be told apart?"
        sections.append(context.section("classes", title, lambda _: _classes(context, lanes)))
    key = Sentence(DIRECTIONS.format(noun=context.graph.noun), "faint")
    body = Column([slider, player, key, *notes] if len(depths) > 1 else [player, key, *notes])
    return Sheet(Sentences("depth", answers, depths[-1]), body, sections=sections)


def _describe(lanes: list[Lane], depth: int) -> str:
    first, *others = (fixed(lane.profile.measures[depth - 1].effective_rank, 1) for lane in lanes)
    width = lanes[0].profile.singular_values.shape[1]
    text = (
        f"After {count(depth, 'layer')}, {lanes[0].title} uses about {first} of its "
        f"{count(width, 'direction')}"
    )
    return f"{text}, and {lanes[1].title} uses {others[0]}." if others else f"{text}."


def _lane_part(graph: Graph, lane: Lane) -> Part:
    profile, title = lane.profile, lane.title
    if lane.accuracy is not None:
        title += f", {percent(lane.accuracy)} on validation"
    stride = 1 + (len(profile.nodes) - 1) // CLOUD_NODES

    def make() -> dict:
        return {
            "title": title,
            "ranks": np.array([each.effective_rank for each in profile.measures]),
            "singular": profile.singular_values / profile.singular_values[:, :1].clip(1e-300),
            "width": profile.singular_values.shape[1],
            "xy": (1000 * profile.coordinates[:, ::stride].clip(-30, 30)).round().astype(int),
            "labels": graph.labels[profile.nodes[::stride]],
            "classes": graph.classes,
            "palette": palette.label_colours(len(graph.classes)),
        }

    return Part(digest(graph.fingerprint, title, profile.singular_values), make)


def _measures(lanes: list[Lane]) -> tuple[str, Block]:
    measures = {lane.title: lane.profile.measures for lane in reversed(lanes)}
    layers = np.arange(len(lanes[0].profile.measures)) + 1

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


def _trend(lane: Lane) -> str:
    measures = lane.profile.measures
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


def _classes(context: Context, lanes: list[Lane]) -> tuple[str, Block]:
    depth, panels = depth_on_show(context, len(lanes[0].profile.measures)), []
    for lane in lanes:
        cosines = lane.profile.class_similarity[depth - 1]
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
    within, heard = receptive_field(run, context.nodes[0], depth)
    marks = {"heard": np.flatnonzero(heard), "cut off by top-K": np.flatnonzero(within & ~heard)}
    answer = (
        f"After {count(depth, 'layer')}, the ringed one depends on "
        f"{count(heard.sum(), run.graph.noun)}, {percent(heard.mean())} of all; without top-K it "
        f"would be {within.sum():,}."
    )
    return answer, map_of(run, context.nodes, marks=marks)


def depth_on_show(context: Context, last: int) -> int:
    depth = context.state.depth
    return depth if depth and depth <= last else last


def _runs(state: State) -> list[Request]:
    if state.network == "trained":
        return [state.variant(config) for config in pair_of(state).values()]
    return [state.run] if state.network == "own" else []


SCREEN = Screen(
    view="layers",
    title="Layers",
    question="What does depth do to the features?",
    draw=draw,
    runs=_runs,
    follows_what_if=False,
    selects_nodes=False,
    in_browser=("depth",),
)
