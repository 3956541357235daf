"""Choose the nodes that a recorded model is scored on. If the masks leave a doubt, choose none."""

from typing import Any

import numpy as np

from gatviz.data.doubts import Doubt, with_notes
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.masks import with_splits
from gatviz.data.pyg import num_seeds, public_splits
from gatviz.data.splits import NONE
from gatviz.errors import InputError

_NO_ACCURACY = "The recorded model gets no accuracy."


def with_masks(graph: Graph, data: Any) -> tuple[Graph, np.ndarray]:
    """Return the graph with the data's splits, and the split [N] to score the model on."""
    unscored = np.full(graph.num_nodes, NONE, np.int8)
    notes: list[str] = []
    try:
        splits = public_splits(data, graph.num_nodes, notes)
    except InputError as error:
        return with_notes(graph, [Doubt(f"{_NO_ACCURACY} {error}")]), unscored
    if splits is None:
        return graph, unscored
    graph = with_splits(with_notes(graph, notes), splits)

    if (splits != splits[0]).any():
        doubt = (
            f"{_NO_ACCURACY} The masks hold {len(splits)} splits, and one split's test nodes may "
            "be another's training nodes. Set data.split_index to the one it was trained on, "
            f"from 0 to {len(splits) - 1}."
        )
        return with_notes(graph, [Doubt(doubt)]), unscored
    split = np.where(graph.labels == UNLABELLED, unscored, splits[0])
    if (seeds := num_seeds(data)) is not None:
        split[seeds:] = NONE
    return graph, split


def with_sampling_noted(graph: Graph, data: Any) -> Graph:
    """Add a doubt to the graph if the data is a sampled batch."""
    seeds = num_seeds(data)
    if seeds is None or seeds >= graph.num_nodes:
        return graph
    doubt = (
        f"The data is a sampled batch, so the recorded model is scored only on its {seeds:,} seed "
        "nodes. The others lack neighbours, so their attention and predictions are not those of "
        "the whole graph."
    )
    return with_notes(graph, [Doubt(doubt)])
