"""The frames of the diffusion player. One projection and one colour scale serve every step."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis.diffusion import spread, states
from gatviz.analysis.limit import walk_limit
from gatviz.analysis.measures import cross_class_share
from gatviz.analysis.weights import last_layer_weights, random_walk, rows_repaired
from gatviz.data.splits import VAL
from gatviz.figures import palette
from gatviz.figures.scenes import Part
from gatviz.figures.sentences.words import count, percent
from gatviz.figures.shapes import sample_nodes
from gatviz.runs.run import Run

STEPS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512)
MAX_NODES = 4000
MAX_LIMIT_EDGES = 120_000  # past this the solve for the limit takes too long
STRIP_CLASSES, STRIPS_EACH = 10, 3


class Lane(NamedTuple):
    """A run's predictions, diffused along its own attention or along a control's weights."""

    title: str
    run: Run
    control: Callable[..., np.ndarray] | None = None  # of the edges and the arguments
    arguments: tuple[int, ...] = ()

    @property
    def weights(self) -> np.ndarray:
        if self.control is None:
            return last_layer_weights(self.run)
        return self.control(self.run.trace.edges, *self.arguments)


class Course(NamedTuple):
    """At each of the STEPS, and then in the limit where that is solved for."""

    shown: np.ndarray  # [frames, n, classes] for the sampled nodes
    accuracy: list[float]
    spread: list[float]


@lru_cache(maxsize=8)
def course_of(lane: Lane) -> Course:
    run, nodes = lane.run, sample_nodes(lane.run.graph, MAX_NODES)

    def measure(x: np.ndarray) -> tuple[np.ndarray, float, float]:
        return x[nodes].astype("f4"), run.accuracy_of(x.argmax(axis=1), VAL), spread(run, x)

    numbered = zip(range(STEPS[-1] + 1), states(run, lane.weights), strict=False)
    frames = [measure(x) for step, x in numbered if step in STEPS]
    if len(run.trace.edges) <= MAX_LIMIT_EDGES:
        walk = random_walk(run.trace.edges, lane.weights)
        frames.append(measure(walk_limit(walk, run.trace.probabilities)))
    shown, accuracy, spreads = zip(*frames, strict=True)
    return Course(np.stack(shown).clip(0, 1), list(accuracy), list(spreads))


def step_names(lane: Lane) -> list[str]:
    return [*map(str, STEPS), "∞"][: len(course_of(lane).accuracy)]


def corners(classes: int) -> np.ndarray:
    """[classes, 2] a point on the unit circle for each. A node sits at their weighted mean."""
    angle = 2 * np.pi * np.arange(classes) / classes + (np.pi / 2 if classes == 2 else 0)
    return np.stack([np.sin(angle), np.cos(angle)], axis=1)


@lru_cache(maxsize=4)
def diffusion_frames(*lanes: Lane) -> Part:
    graph, edges = lanes[0].run.graph, lanes[0].run.trace.edges
    assert graph.positions is not None
    nodes = sample_nodes(graph, MAX_NODES)
    strips = [  # of each class, nodes with an ordinary number of neighbours
        sorted(members, key=lambda n: abs(edges.in_degree[nodes[n]] - 6))[:STRIPS_EACH]
        for label in range(min(len(graph.classes), STRIP_CLASSES))
        if len(members := (graph.labels[nodes] == label).nonzero()[0])
    ]
    is_sample = len(nodes) < graph.num_nodes
    return Part(
        {
            "steps": step_names(lanes[0]),
            "xy": graph.positions[nodes],
            "sample": f"{len(nodes):,} of {graph.num_nodes:,} shown." * is_sample,
            "classes": graph.classes,
            "palette": palette.class_colours(len(graph.classes)),
            "corners": corners(len(graph.classes)),
            "strips": [{"label": int(graph.labels[nodes[x[0]]]), "count": len(x)} for x in strips],
            "lanes": [_lane(lane, [n for members in strips for n in members]) for lane in lanes],
        }
    )


def _lane(lane: Lane, in_strips: list[int]) -> dict[str, Any]:
    course, classes = course_of(lane), len(lane.run.graph.classes)
    return {
        "title": lane.title,
        "about": _describe(lane),
        "rgb": (course.shown @ palette.as_rgb(palette.class_colours(classes))).round().astype("u1"),
        "embedding": ((course.shown @ corners(classes) + 1) * 127.5).round().astype("u1"),
        "heat": (255 * course.shown[:, in_strips]).round().astype("u1"),
        "captions": [
            f"{percent(accuracy)} right on validation, spread {spread:.2f}"
            for accuracy, spread in zip(course.accuracy, course.spread, strict=True)
        ],
    }


def _describe(lane: Lane) -> str:
    edges, weights = lane.run.trace.edges, lane.weights
    share = cross_class_share(lane.run, weights)
    text = (
        f"Mean self-weight {random_walk(edges, weights).diagonal().mean():.2f}. Cross-class share "
        f"{percent(share.attention, 0)} (uniform: {percent(share.uniform, 0)})."
    )
    if repaired := rows_repaired(edges, weights):
        text += f" {count(repaired, 'row')} had to be rescaled to 1, or given a self-weight of 1."
    return text
