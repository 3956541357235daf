"""Graphs packed for the canvas in ui/web: an outline that rarely changes, and paint that does."""

import base64
import hashlib
import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis.weights import Head, weights_at
from gatviz.data.graph import UNLABELLED
from gatviz.data.splits import SPLIT_NAMES, TRAIN
from gatviz.figures import palette
from gatviz.figures.shapes import Shape
from gatviz.runs.run import Run

MAX_INFLUENCE_EDGES = 300
COLOURINGS = ("True class", "Prediction", "Error")
HEARD, DROPPED, NEGATIVE, ABSENT = range(4)  # the kinds of edge


@dataclass(frozen=True, eq=False)
class Part:
    """JSON for the browser. Arrays travel as base64, and arrive as typed arrays."""

    content: dict[str, Any]

    @cached_property
    def text(self) -> str:
        return json.dumps(self.content, default=_packed, allow_nan=False)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]


def _packed(array: np.ndarray) -> dict[str, str]:
    kind = {"f": "f4", "i": "i4", "b": "u1", "u": "u1"}[array.dtype.kind]
    return {"packed": kind, "bytes": base64.b64encode(array.astype(f"<{kind}").tobytes()).decode()}


class Scene(NamedTuple):
    shape: Shape
    outline: Part
    paint: Part


def node_scene(shape: Shape, run: Run | None, colouring: str = COLOURINGS[0]) -> Scene:
    """Plain links, and nodes coloured one of the COLOURINGS."""
    return _node_scene(shape, run, colouring if run else COLOURINGS[0])


@lru_cache(maxsize=8)
def _node_scene(shape: Shape, run: Run | None, colouring: str) -> Scene:
    return Scene(shape, _outline(shape), Part(_node_paint(shape, run, colouring)))


@lru_cache(maxsize=32)
def attention_scene(shape: Shape, run: Run, layer: int, head: Head) -> Scene:
    """Width is the weight, and strength of colour its ratio to uniform. Both scales are fixed."""
    weights, kept, present = weights_at(run, layer, head, shape.edges.keys[shape.rows])
    ratio = weights * run.trace.edges.in_degree[shape.edges.target[shape.rows]]
    tone = np.log2(ratio.clip(0.5, 2)) / 2 + 0.5
    key = [{"label": "weight (strong colour: above uniform)", "mark": "edge"}]
    key += [] if kept[present].all() else [{"label": "dropped", "mark": "dropped"}]
    kind = np.select([kept, present], [HEARD, DROPPED], ABSENT)
    return edge_scene(shape, run, weights, tone, kind, key)


def influence_scene(shape: Shape, run: Run, influence: np.ndarray) -> Scene:
    values = influence[shape.rows]
    strongest = np.argsort(-values, kind="stable")[:MAX_INFLUENCE_EDGES]
    kind = np.full(len(values), ABSENT)
    kind[strongest[values[strongest] > 0]] = HEARD
    key = [{"label": "influence", "mark": "edge"}]
    drawn = edge_scene(shape, run, values, (5 * values).clip(0, 1), kind, key)
    return drawn._replace(paint=Part(drawn.paint.content | {"evenHops": True}))


@lru_cache(maxsize=8)
def difference_scene(shape: Shape, first: tuple[Run, int], second: tuple[Run, int]) -> Scene:
    """The first run's head-averaged weights in its layer, less the second's."""
    keys = shape.edges.keys[shape.rows]
    values = weights_at(*first, "mean", keys)[0] - weights_at(*second, "mean", keys)[0]
    key = [{"label": "more in A", "mark": "edge"}, {"label": "more in B", "mark": "negative"}]
    kind = np.where(values < 0, NEGATIVE, HEARD)
    return edge_scene(shape, first[0], values, (4 * abs(values)).clip(0, 1), kind, key)


def marked_scene(shape: Shape, run: Run, groups: dict[str, np.ndarray], rest: str) -> Scene:
    """Up to two named groups of nodes stand out, large, from the rest."""
    colour = np.zeros(len(shape.nodes), dtype=int)
    for number, nodes in enumerate(groups.values(), start=1):
        colour[np.isin(shape.nodes, nodes)] = number
    colours = [palette.PALE, palette.ATTENTION, palette.NEGATIVE]
    legend = [{"label": x, "colour": c} for x, c in zip([rest, *groups], colours, strict=False)]
    paint = _node_paint(shape, run, COLOURINGS[0])
    paint |= {"colour": colour, "palette": colours, "large": colour > 0, "square": colour == 2}
    legend = legend[: 2 + bool((colour == 2).any())]
    legend[2:] = [each | {"mark": "square"} for each in legend[2:]]
    return Scene(shape, _outline(shape), Part(paint | {"legend": legend[1:] + legend[:1]}))


def edge_scene(
    shape: Shape,
    run: Run,
    values: np.ndarray,
    tone: np.ndarray,
    kind: np.ndarray,
    key: list[dict[str, str]],
) -> Scene:
    """Nodes by true class, and for each edge shown a value, a tone from 0 to 1 and a kind."""
    paint = _node_paint(shape, run, COLOURINGS[0])
    paint |= {"value": values, "tone": (tone * 255).astype("u1"), "kind": kind.astype("u1")}
    paint["legend"] += key
    return Scene(shape, _outline(shape), Part(paint))


@lru_cache(maxsize=16)
def _outline(shape: Shape) -> Part:
    graph, edges = shape.graph, shape.edges
    counts = [
        f"{shown:,} of {total:,} {what}"
        for shown, total, what in (
            (len(shape.nodes), shape.total_nodes, f"{graph.noun}s"),
            (len(shape.rows), shape.total_edges, "edges"),
        )
        if shown < total
    ]
    return Part(
        {
            "name": shape.name,
            "isMap": shape.is_map,
            "ids": [graph.ids[node] for node in shape.nodes],
            "names": graph.names and [graph.name(node) for node in shape.nodes],
            "xy": shape.positions,
            "radius": shape.radius,
            "source": shape.place_of(edges.source[shape.rows]),
            "target": shape.place_of(edges.target[shape.rows]),
            "added": edges.added[shape.rows],
            "sample": f"{' and '.join(counts)} shown" if counts else "",
        }
    )


def _node_paint(shape: Shape, run: Run | None, colouring: str) -> dict[str, Any]:
    graph = shape.graph
    names = [*graph.classes, graph.class_name(UNLABELLED)]
    labels = graph.labels[shape.nodes] % len(names)
    colour, colours, legend = labels, palette.label_colours(len(graph.classes)), names
    paint: dict[str, Any] = {"facts": [{"label": "True class", "index": labels, "names": names}]}
    marks = []
    if run:
        predicted, split = run.trace.predicted[shape.nodes], run.split[shape.nodes]
        paint["square"] = split == TRAIN
        paint["facts"] += [
            {"label": "Predicted", "index": predicted, "names": names},
            {"label": "Split", "index": split.astype("u1"), "names": SPLIT_NAMES},
        ]
        marks.append({"label": f"training {graph.noun}", "mark": "square"})
        if colouring == "Prediction":
            colour = predicted
        elif colouring == "Error":
            colour = np.where(labels == len(graph.classes), 2, predicted != labels).astype(int)
            colours, legend = (
                ["#a9c6dd", palette.WRONG, palette.GREY],
                ["right", "wrong", names[-1]],
            )
            paint["large"] = colour == 1
    if shape.edges.added[shape.rows].any():
        marks.append({"label": "added link", "mark": "added"})
    used = [{"label": legend[n], "colour": colours[n]} for n in np.unique(colour)]
    return paint | {"colour": colour, "palette": colours, "legend": used + marks}
