"""The questions below Oversmoothing's picture: its measures by layer, the rank, and the classes."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gatviz.analysis.layer_profile import layer_profile
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Panel, Row, Section
from gatviz.draw.panels import class_matrix
from gatviz.draw.words import fixed
from gatviz.screens.context import Context
from gatviz.screens.oversmoothing.lanes import Lane, ask_each

RANK_LOST_BELOW = 0.5  # of the first hidden layer's


def sections(context: Context, lanes: Sequence[Lane]) -> list[Section]:
    questions = [
        ("measures", "How do the features change from layer to layer?", _by_layer),
        ("rank", "How many directions do the features still use?", _rank),
    ]
    if context.graph.classes:
        questions.append(("classes", "Can the classes still be told apart?", _classes))
    return [context.section(name, title, partial(make, lanes)) for name, title, make in questions]


def _by_layer(lanes: Sequence[Lane], context: Context) -> tuple[str, Block]:
    distances = {"far_distance": ", far", "neighbour_distance": ", linked"}
    body = [
        _chart(context, lanes, "Spread", {"spread": ""}),
        _chart(context, lanes, "Cosine distance", distances),
        _chart(context, lanes, "Dirichlet energy", {"dirichlet_energy": ""}),
    ]
    return _trend(lanes, "spread", _values(context, lanes, "spread"), digits=2), Row(body)


def _rank(lanes: Sequence[Lane], context: Context) -> tuple[str, Block]:
    ranks = _values(context, lanes, "effective_rank")
    answer = _trend(lanes, "effective rank", ranks, digits=1)
    if lanes[-1].is_control and ranks[-1][-1] < RANK_LOST_BELOW * ranks[-1][0]:
        answer += " It falls without links too, so a low rank is no proof of oversmoothing."
    spectra = {}
    for layer in dict.fromkeys([len(ranks[0]), 1]):
        for lane, profile in zip(lanes, ask_each(context, lanes, layer_profile), strict=True):
            singular = profile.singular_values[layer - 1]
            spectra[f"{lane.title}, layer {layer}"] = singular / (singular[0] or 1)
    places = np.arange(len(singular)) + 1
    traces = charts.lines(places, spectra, _mode(places))
    x, title = charts.titled("Largest first"), "Singular values, over the largest"
    by_layer = _chart(context, lanes, "Effective rank", {"effective_rank": ""})
    return answer, Row([by_layer, charts.chart(title, traces, x, charts.FROM_ZERO)])


def _classes(lanes: Sequence[Lane], context: Context) -> tuple[str, Block]:
    profiles, panels = ask_each(context, lanes, layer_profile), []
    last = len(profiles[0].measures)
    depth = min(context.state.depth or last, last)
    for lane, profile in zip(lanes, profiles, strict=True):
        cosines = profile.class_similarity[depth - 1]
        html = class_matrix(context.graph, lane.title, cosines, cosines, lambda x: fixed(x, 2))
        panels.append(Panel(html, grows=False))
    answer = (
        f"This is the mean cosine between two classes in layer {depth}. Where all are near 1, the "
        "classes look alike."
    )
    return answer, Row(panels)


def _values(context: Context, lanes: Sequence[Lane], measure: str) -> list[list[float]]:
    """Return one measure for each lane and hidden layer."""
    profiles = ask_each(context, lanes, layer_profile)
    return [[getattr(layer, measure) for layer in profile.measures] for profile in profiles]


def _chart(context: Context, lanes: Sequence[Lane], title: str, suffixes: dict[str, str]) -> Block:
    """Draw a line for each lane and each measure in `suffixes`, which go after the lane's title."""
    lines = {
        lane.title + suffix: values
        for measure, suffix in suffixes.items()
        for lane, values in zip(lanes, _values(context, lanes, measure), strict=True)
    }
    layers = np.arange(len(next(iter(lines.values())))) + 1
    traces = charts.lines(layers, lines, _mode(layers))
    return charts.chart(title, traces, charts.titled("Layer"), charts.FROM_ZERO, ("depth", ""))


def _mode(x: np.ndarray) -> str:
    return "lines" if len(x) > 12 else "lines+markers"


def _trend(lanes: Sequence[Lane], name: str, values: list[list[float]], digits: int) -> str:
    """Return a sentence that says how a measure changes from the first hidden layer to the last."""
    layers = len(values[0])
    ends = [(fixed(each[0], digits), fixed(each[-1], digits)) for each in values]
    changes = [first if layers == 1 else f"from {first} to {last}" for first, last in ends]
    names = ["without links" if lane.is_control else f"under {lane.title}" for lane in lanes]
    clauses = ", and ".join(map(" ".join, zip(changes, names, strict=True)))
    if layers == 1:
        return f"In the only hidden layer, the {name} is {clauses}."
    return f"Between layer 1 and layer {layers}, the {name} goes {clauses}."
