"""One run's training as the page gets it: its curves, and its points and attention by frame."""

from typing import Any

import numpy as np

from gatviz.analysis.history import cross_shares
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw import graphs
from gatviz.draw.parts import Part, digest
from gatviz.draw.polygon import corners, polygon_places
from gatviz.draw.words import count
from gatviz.runs.frames import Frames
from gatviz.runs.run import Run


def lane_of(run: Run, title: str, layer: int, around: list[int] | None) -> dict[str, Any]:
    """Return all that the page draws of one run. web/views/training/types.d.ts lists the names.

    With `around`, the page gets the attention of only those nodes.
    """
    lane = {"title": title, "valNodes": run.num_nodes_in(VAL), "curves": _curves(run)}
    if (frames := run.frames) is None:
        return lane | {"epochs": [], "note": "Its links were edited, so it has no frames."}
    targets = frames.targets if around is None else np.intersect1d(frames.targets, around)
    excerpt = graphs.excerpt_into(run.graph, run.trace.edges, targets, frames.nodes)
    name = digest(frames.epochs, frames.weights[-1], excerpt.nodes)
    parts = graphs.run_parts(excerpt, run)
    return lane | {
        "epochs": frames.epochs,
        "note": _note(run, frames),
        "layer": layer,
        "corners": corners(len(run.graph.classes)),
        "graph": parts["graph"],
        "edges": parts["edges"],
        "weights": Part(
            digest(name, layer, targets), lambda: _weights(run, frames, layer, excerpt)
        ),
        "points": None if frames.nodes is None else Part(name, lambda: _points(frames, excerpt)),
    }


def _curves(run: Run) -> dict[str, list[Any]]:
    """Return each measure's epochs, and its values for the training and the validation nodes."""
    epochs, history = np.arange(run.epochs) + 1, run.history
    curves = {
        "loss": [epochs, history["loss"], history["val_loss"]],
        "accuracy": [epochs, history["train_accuracy"], history["val_accuracy"]],
    }
    if run.frames:
        curves["share"] = [
            run.frames.epochs,
            *(cross_shares(run, x).by_frame for x in (TRAIN, VAL)),
        ]
    return {name: [np.round(x, 5) for x in curve] for name, curve in curves.items()}


def _weights(run: Run, frames: Frames, layer: int, excerpt: graphs.Excerpt) -> dict[str, Any]:
    """Return [T, e] the weights in thousandths, as differences from the frame before.

    Those compress far better than the weights do. A dropped edge is -1, since a kept one can round
    to 0.
    """
    columns = np.searchsorted(run.trace.edges.into_all(frames.targets), excerpt.rows)
    weights = frames.weights[:, layer - 1, columns].astype(float)
    thousandths = np.where(weights > 0, np.floor(1000 * weights + 0.5), -1).astype(int)
    return {"differences": np.diff(thousandths, axis=0, prepend=0)}


def _points(frames: Frames, excerpt: graphs.Excerpt) -> dict[str, Any]:
    """Return each node's place in the polygon, and its likeliest class, in every frame."""
    assert frames.nodes is not None and frames.probabilities is not None
    probabilities = frames.probabilities.astype("f4")  # [T, n, classes]
    percents = np.floor(100 * probabilities.max(axis=2, keepdims=True) + 0.5)
    return {
        "nodes": np.searchsorted(excerpt.nodes, frames.nodes),
        "xy": polygon_places(probabilities),
        "likeliest": probabilities.argmax(axis=2),
        "percents": percents.astype("u1"),
    }


def _note(run: Run, frames: Frames) -> str:
    """Say what the frames leave out, if they leave anything out."""
    noun, total = run.graph.noun, run.graph.num_nodes
    if frames.nodes is None:
        return "An earlier gatviz trained this run, and kept no predictions along the way."
    if len(frames.targets) == total:
        return ""
    return (
        f"A random sample of the {count(total, noun)}: {len(frames.nodes):,} are points, and "
        f"{len(frames.targets):,} have their attention kept."
    )
