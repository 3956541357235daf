"""Oversmoothing's first picture: each lane's features as a cloud of points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gatviz.analysis.cloud import Cloud, cloud_of
from gatviz.analysis.collapse import has_collapsed
from gatviz.data.portion import largest_component
from gatviz.draw import graphs
from gatviz.draw.blocks import Block, CloudPlayer, Sentence, Sentences, Stack
from gatviz.draw.parts import Part, part_of
from gatviz.draw.words import count, fixed, run_accuracy
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.screens.oversmoothing.lanes import (
    Lane,
    ask_each,
    drawn_rows,
    layer_slider,
    node_of,
    rows_of,
)
from gatviz.screens.screen import Sheet

CLEARLY_BELOW = 0.9  # of the control's spread


class Findings(NamedTuple):
    cloud: Cloud
    is_member: np.ndarray  # [N] of the largest component
    accuracy: str | None  # on validation, if it is trained


def findings_of(run: Run) -> Findings:
    is_member = np.isin(np.arange(run.graph.num_nodes), largest_component(run.graph))
    has_accuracy = run.epochs > 0 and run.has_classes
    return Findings(cloud_of(run), is_member, run_accuracy(run) if has_accuracy else None)


def draw(context: Context, lanes: Sequence[Lane]) -> Sheet:
    graph, drawn = context.graph, drawn_rows(context)
    found = ask_each(context, lanes, findings_of)
    places, is_member = np.searchsorted(rows_of(context), drawn), found[0].is_member
    spreads = [each.cloud.spreads for each in found]
    slider = layer_slider(context, len(spreads[0]))
    player = CloudPlayer(
        graphs.graph_part(graph, drawn),
        part_of(isMember=is_member[places]),
        [lane.title for lane in lanes],
        [f"{each.accuracy} on validation" if each.accuracy else "" for each in found],
        [_part(each.cloud, places) for each in found],
        graph.ids[node_of(context)],
        slider.value,
    )
    caption = (
        f"A point is one {graph.noun}'s hidden features, scaled to length 1. The spread is the "
        "points' typical distance from their mean. The cloud's size is exact, and its shape is a "
        "projection on two dimensions."
    )
    if not is_member.all():
        caption += (
            f" It holds the largest connected component: {count(is_member.sum(), graph.noun)}."
        )
    body: list[Block] = [player, Sentence(caption, "faint")]
    answers = {stop: describe(graph.noun, lanes, spreads, int(stop)) for stop in slider.options}
    return Sheet(
        Sentences("depth", answers, slider.value),
        Stack([slider, *body] if len(answers) > 1 else body),
        # A node that the browser lacks needs a new part, and perhaps another part of the graph.
        in_browser=("node", "source") if len(drawn) == graph.num_nodes else (),
    )


def describe(noun: str, lanes: Sequence[Lane], spreads: Sequence[list[float]], layer: int) -> str:
    """Say what the clouds show in one layer. It names a cause only if the control is shown too."""
    now = [each[layer - 1] for each in spreads]
    start = f"After {count(layer, 'layer')} the spread is {fixed(now[0], 2)}"
    collapsed = [has_collapsed(each[layer - 1], each[0]) for each in spreads]
    if len(lanes) == 1:
        text = (
            f"{start}." if layer == 1 else f"{start}, against {fixed(spreads[0][0], 2)} after one."
        )
        if collapsed[0]:
            text += (
                " The features have collapsed. Only the same network without links can show "
                "whether message passing is the cause."
            )
        return text
    if not lanes[1].is_control:
        return f"{start} under {lanes[0].title}, and {fixed(now[1], 2)} under {lanes[1].title}."
    text = f"{start} with links, and {fixed(now[1], 2)} without them."
    if collapsed[1]:
        return f"{text} The features collapse even without links, so that needs no message passing."
    if now[0] >= CLEARLY_BELOW * now[1]:
        return text
    if collapsed[0]:
        return (
            f"{text} Message passing has pulled the {noun}s together: that is oversmoothing "
            "(feature collapse)."
        )
    return f"{text} The links bring the {noun}s closer, but the features have not collapsed."


def _part(cloud: Cloud, places: np.ndarray) -> Part:
    """Pack each coordinate in one byte, as the signed root of its share of the layer's extent.

    The root keeps a collapsed cloud sharp, although other components lie far outside it.
    """
    points = cloud.points[:, places]  # [layers, n, 2]
    extents = abs(points).max(axis=(1, 2), keepdims=True).clip(min=np.finfo("f4").tiny)
    coded = (127 * np.sign(points) * np.sqrt(abs(points) / extents) + 127).round().astype("u1")
    return part_of(points=coded, extents=extents, spreads=cloud.spreads)
