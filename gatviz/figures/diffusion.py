"""The frames of the diffusion player. One projection and one colour scale serve every step."""

from functools import lru_cache
from typing import Any

import numpy as np

from gatviz.analysis.diffusion import spread, states
from gatviz.analysis.measures import cross_class_share, mean_self_weight
from gatviz.config import model_name
from gatviz.data.splits import VAL
from gatviz.figures import palette
from gatviz.figures.scenes import Part
from gatviz.figures.sentences import percent
from gatviz.figures.shapes import sample_nodes
from gatviz.runs.run import Run

STEPS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512)
MAX_NODES = 4000


def corners(classes: int) -> np.ndarray:
    """[classes, 2] a point on the unit circle for each. A node sits at their weighted mean."""
    angle = 2 * np.pi * np.arange(classes) / classes + (np.pi / 2 if classes == 2 else 0)
    return np.stack([np.sin(angle), np.cos(angle)], axis=1)


@lru_cache(maxsize=4)
def diffusion_frames(*runs: Run) -> Part:
    graph = runs[0].graph
    assert graph.positions is not None
    nodes = sample_nodes(graph, MAX_NODES)
    return Part(
        {
            "steps": STEPS,
            "xy": graph.positions[nodes],
            "sample": f"{len(nodes):,} of {graph.num_nodes:,} shown"
            * (len(nodes) < graph.num_nodes),
            "classes": graph.classes,
            "palette": palette.class_colours(len(graph.classes)),
            "corners": corners(len(graph.classes)),
            "lanes": [_lane(run, nodes) for run in runs],
        }
    )


def _lane(run: Run, nodes: np.ndarray) -> dict[str, Any]:
    classes, last = len(run.graph.classes), len(run.trace.layers)
    frames = [
        x for step, x in zip(range(STEPS[-1] + 1), states(run), strict=False) if step in STEPS
    ]
    shown = np.stack([frame[nodes] for frame in frames])  # [frames, n, classes]
    share = cross_class_share(run, last)
    return {
        "title": model_name(run.config),
        "about": (
            f"Mean self-weight {mean_self_weight(run, last):.2f}; {percent(share.attention, 0)} of "
            f"attention crosses classes (uniform: {percent(share.uniform, 0)})."
        ),
        "rgb": (shown @ palette.as_rgb(palette.class_colours(classes))).round().astype("u1"),
        "embedding": ((shown @ corners(classes) + 1) * 127.5).round().astype("u1"),
        "captions": [
            f"{percent(run.accuracy_of(frame.argmax(axis=1), VAL))} right on validation, "
            f"spread {spread(run, frame):.2f}"
            for frame in frames
        ],
    }
