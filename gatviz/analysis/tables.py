"""A run's predictions and attention as tables."""

import numpy as np
import pandas as pd

from gatviz.analysis.weights import MEAN, Head, checked_head, checked_layer, head_view
from gatviz.data.splits import SPLIT_NAMES
from gatviz.runs.run import Run, require_run


def predictions(run: Run) -> pd.DataFrame:
    """Return a row for each node: node, split, label (if known), predicted, confidence.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
    """
    require_run(run, "predictions")
    run.require_classes()
    classes = np.array([*run.graph.classes, None], dtype=object)  # the last serves UNLABELLED
    return pd.DataFrame(
        {
            "node": run.graph.ids,
            "split": np.array(SPLIT_NAMES)[run.split],
            "label": classes[run.graph.labels],
            "predicted": classes[run.trace.predicted],
            "confidence": run.trace.probabilities.max(axis=1),
        }
    )


def attention(
    run: Run, node: str | None = None, layer: int | None = None, head: Head | None = None
) -> pd.DataFrame:
    """Return a row for each edge, layer and head.

    The columns are layer, head, source, target, score, weight, kept and added.

    `added` marks a link that the graph does not have: a false one from `noise`, or a what-if's.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        node: An id, for only the edges into that node.
        layer: Counted from 1. None lists them all.
        head: Counted from 1, or None for all. "mean" has no score, and keeps what any head keeps.
    """
    require_run(run, "attention")
    edges, layers = run.trace.edges, run.trace.layers
    rows = slice(None) if node is None else edges.into(run.graph.index(node))
    numbers = range(1, len(layers) + 1) if layer is None else [checked_layer(run, layer)]
    if head is not None:  # the last layer often has fewer heads than the others
        head = checked_head(run, max(numbers, key=lambda n: layers[n - 1].heads), head)
    ids = pd.array(list(run.graph.ids))
    ends = {"source": ids.take(edges.source[rows]), "target": ids.take(edges.target[rows])}
    tables = []
    for number in numbers:
        heads: list[Head] = list(range(1, layers[number - 1].heads + 1))
        for each in heads if head is None else {head} & {MEAN, *heads}:
            scores, weights, kept = head_view(run, number, each, rows)
            columns = {"score": scores, "weight": weights, "kept": kept, "added": edges.added[rows]}
            tables.append(pd.DataFrame({"layer": number, "head": each, **ends, **columns}))
    return pd.concat(tables, ignore_index=True)
